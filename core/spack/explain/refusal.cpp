#include "core/spack/explain/refusal.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/spec_edit.h"
#include "core/spack/explain/wording.h"

namespace cairn::spack {
namespace {

constexpr qsizetype mostLines = 10;
constexpr qsizetype mostFixes = 3;
constexpr qsizetype mostCorrections = 8;

FeasibilitySolver::Question givingUp(FeasibilitySolver::Question question,
                                     const Assumptions& assumptions) {
    for (const Assumption& assumption : assumptions) {
        if (!question.constraints.removeOne(assumption))
            question.waived.append(assumption);
    }
    return question;
}

class Refusal {
public:
    Refusal(Solver& solver, const QList<RecipeFile>& editable)
        : m_solver(solver),
          m_loader(solver.sitePackages().loader()),
          m_editable(mapped(editable, &RecipeFile::id)),
          m_constraints(constraintsOf(solver.request())),
          m_conflict(solver.feasibility().conflictIn(solver.wholeRequest())) {}

    Problem problem() {
        const QList<UserConstraint> blamed =
            filtered(m_constraints, [&](const UserConstraint& constraint) {
                return m_conflict.contains(constraint.assumption);
            });
        const QList<UserConstraint> choices =
            filtered(blamed, std::not_fn(&UserConstraint::isRoot));
        const UserConstraint& last =
            (choices.isEmpty() ? blamed.isEmpty() ? m_constraints : blamed : choices).last();
        Problem problem{"unsolvable", headline(blamed),
                        locate(last.requested->source, last.span(), *m_loader.context().source)};
        problem.fixes = fixesBy(&Refusal::dropConstraints, [&](const Assumption& assumption) {
            const UserConstraint* constraint =
                findBy(m_constraints, &UserConstraint::assumption, assumption);
            return constraint && !constraint->isRoot() && constraint->requested->source.editable &&
                   constraint->requested->source.file == last.requested->source.file;
        });
        if (const Assumption* pin =
                findBy(m_conflict, std::bind_front(&Refusal::isPin, this), true);
            pin && problem.fixes.isEmpty()) {
            problem.location = spanOf(*pin);
            problem.fixes = fixesBy(&Refusal::dropPins, std::bind_front(&Refusal::isPin, this));
        }
        problem.related =
            notesOn(m_conflict, m_solver.sitePackages(), mostLines - 1 - problem.fixes.size());
        const auto asked = filtered(mapped(blamed, &UserConstraint::node), &Spec::direct);
        if (const auto missing = missingCompilerAmong(asked))
            problem.related = {*missing};
        else if (const auto required = missingCompilerAmong(requiredCompilers()))
            problem.related = problem.related.mid(0, mostLines - 2 - problem.fixes.size())
                              << *required;
        problem.related += notesOnHashes(blamed);
        if (problem.related.isEmpty() && last.isDependency())
            problem.related.append({{}, noRouteTo(last)});
        for (Note& note : problem.related)
            note.location =
                note.location.file.isEmpty() ? problem.location : m_loader.withSpan(note.location);
        return problem;
    }

private:
    bool isPin(const Assumption& assumption) const {
        return assumption.kind == Assumption::Kind::Constrains &&
               directiveOf<Dependency>(assumption).location.line > 0 &&
               m_editable.contains(directiveOf<Dependency>(assumption).location.file) &&
               !directiveOf<Dependency>(assumption).spec->versions.isAny();
    }

    Location spanOf(const Assumption& pin) const {
        return m_loader.withSpan(directiveOf<Dependency>(pin).location,
                                 '@' + directiveOf<Dependency>(pin).spec->versions.text().toUtf8());
    }

    QList<Note> notesOnHashes(const QList<UserConstraint>& blamed) const {
        SitePackages& sitePackages = m_solver.sitePackages();
        QList<Note> notes;
        for (const UserConstraint& constraint : blamed) {
            if (constraint.assumption.kind != Assumption::Kind::Hash)
                continue;
            const QString& start = constraint.node->hash;
            const QStringList hashes = sitePackages.reusable().hashesStartingWith(start);
            if (const FixedNode* node = sitePackages.fixedNodes().stored(hashes.value(0)))
                notes.append(
                    {{},
                     compose("The hash %1 is %2@%3 for %4, which cannot change.", start, node->name,
                             node->attributes.version.text(), node->platform.target)});
        }
        return notes;
    }

    /// Returns what the conflicting requirements ask for with a %, or as the provider of a
    /// language.
    QList<const Spec*> requiredCompilers() const {
        QList<const Spec*> specs;
        for (const Assumption& rule : m_conflict) {
            if (rule.kind != Assumption::Kind::Requirement)
                continue;
            for (const SharedSpec& spec : directiveOf<Requirement>(rule).specs)
                specs += isLanguage(rule.package) ? QList{spec.get()}
                                                  : filtered(spec->nodes(), &Spec::direct);
        }
        return specs;
    }

    /// A compiler that is not at hand is the whole cause, whatever other rules the search has met.
    std::optional<Note> missingCompilerAmong(const QList<const Spec*>& specs) const {
        SitePackages& sitePackages = m_solver.sitePackages();
        for (const Spec* spec : specs) {
            const Spec& node = *spec;
            if (std::ranges::none_of(languages(), [&](const QString& language) {
                    return sitePackages.mayProvide(node.name, language);
                }))
                continue;
            const QList<const FixedNode*> atHand = sitePackages.atHand(node.name);
            const auto fits = [&](const FixedNode* compiler) {
                return node.versions.contains(compiler->attributes.version);
            };
            if (std::ranges::any_of(atHand, fits))
                continue;
            const Spec wanted{.name = node.name, .versions = node.versions};
            const QString others = joinedWithAnd(mapped(atHand, &FixedNode::title));
            return Note{{},
                        compose("The compiler %1 is not configured%2. List it as an external in "
                                "packages.yaml, or build it in a group that this one needs.",
                                wanted.toText(), others.isEmpty() ? others : ", only " + others)};
        }
        return std::nullopt;
    }

    /// Explains a requested dependency that no directive forbids, but that no package depends on.
    static QString noRouteTo(const UserConstraint& constraint) {
        const QString& name = constraint.node->name;
        return constraint.node->direct
                   ? compose("A % names a direct dependency, and %1 is never one.", name)
                   : compose("Neither %1 nor anything that it links or runs can depend on %2.",
                             constraint.requested->spec->name, name);
    }

    static QString headline(const QList<UserConstraint>& blamed) {
        QStringList parts;
        const Spec* node = nullptr;
        for (const UserConstraint& constraint : blamed) {
            const bool isPresence = constraint.assumption.kind == Assumption::Kind::Presence;
            if (node != constraint.node) {
                node = constraint.node;
                parts.append(isPresence ? QString() : constraint.node->name);
            }
            parts.last() = (parts.last() + ' ' + constraint.toText()).trimmed();
        }
        return compose("No graph can have %1.", joinedWithAnd(parts));
    }

    QList<Fix> fixesBy(Fix (Refusal::*edit)(const Assumptions&) const,
                       const std::function<bool(const Assumption&)>& mayGo) {
        QList<Assumptions> corrections;
        for (const Assumption& first : filtered(m_conflict, mayGo).mid(0, 2 * mostFixes)) {
            if (const auto found =
                    correctionSetFor(m_solver.feasibility(), m_solver.wholeRequest(), first, mayGo))
                corrections.prepend(*found);
        }
        std::ranges::stable_sort(corrections, {}, &Assumptions::size);
        QList<Fix> fixes;
        for (const Assumptions& correction : std::as_const(corrections)) {
            if (const Fix fix = (this->*edit)(correction); !findBy(fixes, &Fix::edits, fix.edits))
                fixes.append(fix);
        }
        return fixes.mid(0, mostFixes);
    }

    Fix dropConstraints(const Assumptions& assumptions) const {
        Fix fix;
        QStringList names;
        for (const RequestedSpec& requested : m_solver.request()) {
            const auto own = filtered(m_constraints, [&](const UserConstraint& constraint) {
                return constraint.requested == &requested &&
                       assumptions.contains(constraint.assumption);
            });
            if (own.isEmpty())
                continue;
            names += mapped(own, &UserConstraint::toText);
            fix.edits +=
                rewritten(requested.source,
                          without(requested.source.text, mapped(own, &UserConstraint::span)),
                          *m_loader.context().source);
        }
        fix.title = "Remove " + joinedWithAnd(names);
        return fix;
    }

    Fix dropPins(const Assumptions& pins) const {
        QStringList names = mapped(
            pins, [](const Assumption& pin) { return directiveOf<Dependency>(pin).spec->name; });
        names.sort();
        TextEdits edits =
            mapped(pins, [&](const Assumption& pin) { return TextEdit::remove(spanOf(pin).span); });
        std::ranges::sort(edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
        edits.erase(std::ranges::unique(edits).begin(), edits.end());
        return {"Allow any version of " + joinedWithAnd(names), edits};
    }

    Solver& m_solver;
    PackageLoader& m_loader;
    const QStringList m_editable;
    const QList<UserConstraint> m_constraints;
    const Assumptions m_conflict;
};

} // namespace

std::optional<Assumptions> correctionSetFor(FeasibilitySolver& feasibility,
                                            const FeasibilitySolver::Question& question,
                                            const Assumption& first,
                                            const std::function<bool(const Assumption&)>& mayGo) {
    Assumptions given{first};
    while (!feasibility.isPossible(givingUp(question, given))) {
        const Assumptions next = filtered(feasibility.conflictIn(givingUp(question, given)), mayGo);
        if (next.isEmpty() || given.size() == mostCorrections)
            return std::nullopt;
        given.append(next.last());
    }
    for (const Assumption& assumption : given.first(given.size() - 1)) {
        Assumptions fewer = given;
        if (fewer.removeOne(assumption) && feasibility.isPossible(givingUp(question, fewer)))
            given = fewer;
    }
    return given;
}

Problem refusalOf(Solver& solver, const QList<RecipeFile>& editable) {
    return Refusal(solver, editable).problem();
}

} // namespace cairn::spack
