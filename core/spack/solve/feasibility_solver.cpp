#include "core/spack/solve/feasibility_solver.h"

#include "core/base/lists.h"

namespace cairn::spack {
namespace {

/// Returns the rules that the question does not waive.
Assumptions rulesAmong(const Assumptions& assumptions,
                       const FeasibilitySolver::Question& question) {
    return filtered(assumptions, [&](const Assumption& assumption) {
        return !assumption.isUserConstraint() && !question.waived.contains(assumption);
    });
}

} // namespace

FeasibilitySolver::FeasibilitySolver(SitePackages& sitePackages, const Request& request,
                                     ScopeEstimator estimator, Depth depth)
    : m_sitePackages(sitePackages),
      m_request(request),
      m_estimator(std::move(estimator)),
      m_depth(depth) {
    encode();
}

void FeasibilitySolver::encode() {
    m_estimator.widen(std::exchange(m_unread, {}));
    if (m_needsRoutes) {
        m_needsRoutes = false;
        m_estimator.readEveryRoute();
    }
    Scope scope = m_estimator.scope();
    if (m_depth == Depth::OwnRules) {
        scope.read.clear();
        for (const RequestedSpec& requested : m_request)
            scope.read.insert(requested.spec->name);
    }
    m_encoding = std::make_unique<Encoding>(m_sitePackages, m_request, scope,
                                            GraphVariables::Purpose::Asking);
    m_cores.clear();
    leaveOut(m_leftOut);
}

void FeasibilitySolver::leaveOut(const Assumptions& constraints) {
    m_leftOut = constraints;
    m_switchedOff.clear();
    for (const Assumption& constraint : constraints)
        m_switchedOff.push_back(-m_encoding->variables().literalOf(constraint));
}

FeasibilitySolver::Attempt FeasibilitySolver::attemptFor(const Question& question) {
    if (question.waived.isEmpty())
        return {question.constraints, true};
    return {question.constraints + rulesAmong(m_encoding->variables().assumptions(), question)};
}

/// Returns the answer, or nothing if encode() must load more first. It takes up to three calls. A
/// model under `closed` and `anchored` is a real graph. If the core blames `closed`, a model
/// without `closed` names the packages to load. If the core blames `anchored`, a model without
/// `anchored` shows that the routes must be loaded. Otherwise the answer is no, and
/// Formula::failed() gives its core.
std::optional<bool> FeasibilitySolver::decide(const Attempt& attempt) {
    Encoding& encoding = *m_encoding;
    const Formula& formula = encoding.variables().formula;
    Literals assumed = m_switchedOff;
    assumed.push_back(attempt.everyRule ? encoding.everyRule() : yes);
    for (const Assumption& assumption : attempt.assumptions)
        assumed.push_back(encoding.variables().literalOf(assumption));
    if (m_depth == Depth::OwnRules)
        return encoding.hasModel(assumed);

    assumed.insert(assumed.begin(), {encoding.closed(), encoding.anchored()});
    if (encoding.hasModel(assumed))
        return true;
    assumed.erase(assumed.begin());
    if (formula.failed(encoding.closed()) && encoding.solve(assumed)) {
        m_unread += encoding.unloadedInUse();
        return std::nullopt;
    }
    assumed.erase(assumed.begin());
    m_needsRoutes |= m_depth == Depth::Everything && encoding.anchored() != yes &&
                     formula.failed(encoding.anchored()) && encoding.solve(assumed);
    return m_needsRoutes ? std::nullopt : std::optional(false);
}

bool FeasibilitySolver::settle(const Attempt& attempt) {
    std::optional<bool> answer;
    while (!(answer = decide(attempt)))
        encode();
    return *answer;
}

QList<bool> FeasibilitySolver::arePossible(const QList<Question>& questions) {
    QList<std::optional<bool>> answers(questions.size());
    while (true) {
        for (qsizetype i = 0; i < questions.size(); ++i) {
            if (!answers[i])
                answers[i] = knownCoreIn(questions[i]) ? false : decide(attemptFor(questions[i]));
        }
        if (!answers.contains(std::nullopt))
            return mapped(answers,
                          [](const std::optional<bool>& answer) { return answer == true; });
        encode();
    }
}

Assumptions FeasibilitySolver::failedAmong(const Assumptions& assumptions) {
    GraphVariables& variables = m_encoding->variables();
    return filtered(assumptions, [&](const Assumption& one) {
        return variables.formula.failed(variables.literalOf(one));
    });
}

const Assumptions* FeasibilitySolver::knownCoreIn(const Question& question) const {
    const auto isAssumed = [&](const Assumption& assumption) {
        return assumption.isUserConstraint() ? question.constraints.contains(assumption)
                                             : !question.waived.contains(assumption);
    };
    return findBy(
        m_cores, [&](const Assumptions& core) { return std::ranges::all_of(core, isAssumed); },
        true);
}

/// The core is minimised by deletion, in two passes. The first pass shrinks the user constraints
/// with all rules on. The second shrinks the rules, and drops those that each new core leaves out.
Assumptions FeasibilitySolver::conflictIn(const Question& question) {
    if (const Assumptions* known = knownCoreIn(question))
        return *known;
    Question fewest = question;
    if (settle(attemptFor(fewest)))
        return {};
    fewest.constraints = failedAmong(fewest.constraints);
    for (const Assumption& constraint : Assumptions(fewest.constraints)) {
        Question without = fewest;
        if (without.constraints.removeOne(constraint) && !isPossible(without))
            fewest = without;
    }
    // One rule often forbids many values, so the few rules of the latest core are tried first.
    Assumptions rules = rulesAmong(m_cores.value(m_cores.size() - 1), question);
    if (rules.isEmpty() || settle({fewest.constraints + rules})) {
        rules = rulesAmong(m_encoding->variables().assumptions(), question);
        if (settle({fewest.constraints + rules}))
            return fewest.constraints;
    }
    rules = failedAmong(rules);
    for (qsizetype kept = 0; kept < rules.size();) {
        Assumptions without = rules;
        without.removeAt(kept);
        if (settle({fewest.constraints + without}))
            ++kept;
        else
            rules = without.first(kept) + failedAmong(without.mid(kept));
    }
    // Whether a sticky variant keeps its default depends on what is left out, which may change.
    if (!findBy(rules, &Assumption::kind, Assumption::Kind::Sticky))
        m_cores.append(fewest.constraints + rules);
    return fewest.constraints + rules;
}

} // namespace cairn::spack
