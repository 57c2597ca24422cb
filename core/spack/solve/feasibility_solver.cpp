#include "core/spack/solve/feasibility_solver.h"

#include "core/base/lists.h"

namespace cairn::spack {

Trials::Trials(Universe& universe, const Request& request, Forecast forecast, Depth depth)
    : m_universe(universe), m_request(request), m_forecast(std::move(forecast)), m_depth(depth) {
    encode();
}

void Trials::encode() {
    m_forecast.widen(std::exchange(m_unread, {}));
    if (std::exchange(m_needsRoutes, false))
        m_forecast.readEveryRoute();
    Scope scope = m_forecast.scope();
    if (m_depth == Depth::OwnRules) {
        scope.read.clear();
        for (const Demand& demand : m_request)
            scope.read.insert(demand.spec->name);
    }
    m_encoding = std::make_unique<Encoding>(m_universe, m_request, scope, Space::Purpose::Asking);
}

Trials::Attempt Trials::attemptFor(const Question& question) {
    if (question.waived.isEmpty())
        return {question.wishes, true};
    return {question.wishes + filtered(m_encoding->space().premises(), [&](const Premise& premise) {
                return !premise.isWish() && !question.waived.contains(premise);
            })};
}

/// Nothing if more has to be read first. After a no, the solver knows the cause.
std::optional<bool> Trials::decide(const Attempt& attempt) {
    Encoding& encoding = *m_encoding;
    const Formula& formula = encoding.space().formula;
    Literals assumptions{attempt.everyRule ? encoding.everyRule() : yes};
    for (const Premise& premise : attempt.premises)
        assumptions.push_back(encoding.space().literalOf(premise));
    if (m_depth == Depth::OwnRules)
        return encoding.solve(assumptions);

    assumptions.insert(assumptions.end(), {encoding.anchored(), encoding.closed()});
    if (encoding.solve(assumptions))
        return true;
    assumptions.pop_back();
    if (formula.failed(encoding.closed()) && encoding.solve(assumptions)) {
        m_unread += encoding.frontierUsed();
        return std::nullopt;
    }
    assumptions.pop_back();
    m_needsRoutes |= m_depth == Depth::Everything && encoding.anchored() != yes &&
                     formula.failed(encoding.anchored()) && encoding.solve(assumptions);
    return m_needsRoutes ? std::nullopt : std::optional(false);
}

bool Trials::settle(const Attempt& attempt) {
    std::optional<bool> answer;
    while (!(answer = decide(attempt)))
        encode();
    return *answer;
}

QList<bool> Trials::arePossible(const QList<Question>& questions) {
    QList<std::optional<bool>> answers(questions.size());
    while (true) {
        for (qsizetype i = 0; i < questions.size(); ++i) {
            if (!answers[i])
                answers[i] = decide(attemptFor(questions[i]));
        }
        if (!answers.contains(std::nullopt))
            return mapped(answers,
                          [](const std::optional<bool>& answer) { return answer == true; });
        encode();
    }
}

Premises Trials::failedAmong(const Premises& premises) {
    Space& space = m_encoding->space();
    return filtered(premises,
                    [&](const Premise& one) { return space.formula.failed(space.literalOf(one)); });
}

Premises Trials::conflictIn(const Question& question) {
    Question fewest = question;
    if (isPossible(fewest))
        return {};
    fewest.wishes = failedAmong(fewest.wishes);
    for (const Premise& wish : Premises(fewest.wishes)) {
        Question without = fewest;
        if (without.wishes.removeOne(wish) && !isPossible(without))
            fewest = without;
    }
    fewest.waived.append(
        {Premise::Kind::Presence}); // No rule is one, so each is assumed by itself.
    const Premises everything = attemptFor(fewest).premises;
    if (settle({everything}))
        return fewest.wishes;

    Premises rules = failedAmong(everything.mid(fewest.wishes.size()));
    for (qsizetype kept = 0; kept < rules.size();) {
        Premises without = rules;
        without.removeAt(kept);
        if (settle({fewest.wishes + without}))
            ++kept;
        else
            rules = without.first(kept) + failedAmong(without.mid(kept));
    }
    return fewest.wishes + rules;
}

} // namespace cairn::spack
