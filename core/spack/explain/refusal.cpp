#include "core/spack/explain/refusal.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/spec_edit.h"
#include "core/spack/explain/wording.h"

namespace cairn::spack {
namespace {

constexpr qsizetype mostLines = 10;
constexpr qsizetype mostFixes = 3;
constexpr qsizetype mostSacrifices = 8;

Trials::Question givingUp(Trials::Question question, const Premises& premises) {
    for (const Premise& premise : premises) {
        if (!question.wishes.removeOne(premise))
            question.waived.append(premise);
    }
    return question;
}

class Refusal {
public:
    Refusal(Solver& solver, const QList<RecipeFile>& editable)
        : m_solver(solver),
          m_library(solver.universe().library()),
          m_editable(mapped(editable, &RecipeFile::id)),
          m_wishes(wishesOf(solver.request())),
          m_conflict(solver.trials().conflictIn(solver.wholeRequest())) {}

    Problem problem() {
        const QList<Wish> blamed =
            filtered(m_wishes, [&](const Wish& wish) { return m_conflict.contains(wish.premise); });
        const QList<Wish> choices = filtered(blamed, std::not_fn(&Wish::isRoot));
        const Wish& last =
            (choices.isEmpty() ? blamed.isEmpty() ? m_wishes : blamed : choices).last();
        Problem problem{"unsolvable", headline(blamed),
                        locate(last.demand->source, last.span(), *m_library.context().source)};
        problem.fixes = fixesBy(&Refusal::dropWishes, [&](const Premise& premise) {
            const Wish* wish = findBy(m_wishes, &Wish::premise, premise);
            return wish && !wish->isRoot() && wish->demand->source.editable &&
                   wish->demand->source.file == last.demand->source.file;
        });
        if (const Premise* pin = findBy(m_conflict, std::bind_front(&Refusal::isPin, this), true);
            pin && problem.fixes.isEmpty()) {
            problem.location = spanOf(*pin);
            problem.fixes = fixesBy(&Refusal::dropPins, std::bind_front(&Refusal::isPin, this));
        }
        problem.related =
            notesOn(m_conflict, m_solver.universe(), mostLines - 1 - problem.fixes.size());
        if (problem.related.isEmpty() && last.isDependency())
            problem.related.append({{}, noRouteTo(last)});
        for (Note& note : problem.related)
            note.location =
                note.location.file.isEmpty() ? problem.location : m_library.withSpan(note.location);
        return problem;
    }

private:
    bool isPin(const Premise& premise) const {
        return premise.kind == Premise::Kind::Constrains &&
               lineOf<Dependency>(premise).location.line > 0 &&
               m_editable.contains(lineOf<Dependency>(premise).location.file) &&
               !lineOf<Dependency>(premise).spec->versions.isAny();
    }

    Location spanOf(const Premise& pin) const {
        return m_library.withSpan(lineOf<Dependency>(pin).location,
                                  '@' + lineOf<Dependency>(pin).spec->versions.text().toUtf8());
    }

    /// No line forbids such a dependency: none asks for it.
    static QString noRouteTo(const Wish& wish) {
        const QString& name = wish.node->name;
        return wish.node->direct
                   ? compose("A % names a direct dependency, and %1 is never one.", name)
                   : compose("Neither %1 nor anything that it links or runs can depend on %2.",
                             wish.demand->spec->name, name);
    }

    static QString headline(const QList<Wish>& blamed) {
        QStringList parts;
        const Spec* node = nullptr;
        for (const Wish& wish : blamed) {
            const bool isPresence = wish.premise.kind == Premise::Kind::Presence;
            if (std::exchange(node, wish.node) != wish.node)
                parts.append(isPresence ? QString() : wish.node->name);
            parts.last() = (parts.last() + ' ' + wish.toText()).trimmed();
        }
        return compose("No graph can have %1.", enumerated(parts));
    }

    QList<Fix> fixesBy(Fix (Refusal::*edit)(const Premises&) const,
                       const std::function<bool(const Premise&)>& mayGo) {
        QList<Premises> sacrifices;
        for (const Premise& first : filtered(m_conflict, mayGo).mid(0, 2 * mostFixes)) {
            if (const auto found =
                    sacrificeFor(m_solver.trials(), m_solver.wholeRequest(), first, mayGo))
                sacrifices.prepend(*found);
        }
        std::ranges::stable_sort(sacrifices, {}, &Premises::size);
        QList<Fix> fixes;
        for (const Premises& sacrifice : std::as_const(sacrifices)) {
            if (const Fix fix = (this->*edit)(sacrifice); !findBy(fixes, &Fix::edits, fix.edits))
                fixes.append(fix);
        }
        return fixes.mid(0, mostFixes);
    }

    Fix dropWishes(const Premises& premises) const {
        Fix fix;
        QStringList names;
        for (const Demand& demand : m_solver.request()) {
            const auto own = filtered(m_wishes, [&](const Wish& wish) {
                return wish.demand == &demand && premises.contains(wish.premise);
            });
            if (own.isEmpty())
                continue;
            names += mapped(own, &Wish::toText);
            fix.edits +=
                rewritten(demand.source, without(demand.source.text, mapped(own, &Wish::span)),
                          *m_library.context().source);
        }
        fix.title = "Remove " + enumerated(names);
        return fix;
    }

    Fix dropPins(const Premises& pins) const {
        QStringList names =
            mapped(pins, [](const Premise& pin) { return lineOf<Dependency>(pin).spec->name; });
        names.sort();
        TextEdits edits =
            mapped(pins, [&](const Premise& pin) { return TextEdit::remove(spanOf(pin).span); });
        std::ranges::sort(edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
        edits.erase(std::ranges::unique(edits).begin(), edits.end());
        return {"Allow any version of " + enumerated(names), edits};
    }

    Solver& m_solver;
    Library& m_library;
    const QStringList m_editable;
    const QList<Wish> m_wishes;
    const Premises m_conflict;
};

} // namespace

std::optional<Premises> sacrificeFor(Trials& trials, const Trials::Question& question,
                                     const Premise& first,
                                     const std::function<bool(const Premise&)>& mayGo) {
    Premises given{first};
    while (!trials.isPossible(givingUp(question, given))) {
        const Premises next = filtered(trials.conflictIn(givingUp(question, given)), mayGo);
        if (next.isEmpty() || given.size() == mostSacrifices)
            return std::nullopt;
        given.append(next.last());
    }
    for (const Premise& premise : given.first(given.size() - 1)) {
        Premises fewer = given;
        if (fewer.removeOne(premise) && trials.isPossible(givingUp(question, fewer)))
            given = fewer;
    }
    return given;
}

Problem refusalOf(Solver& solver, const QList<RecipeFile>& editable) {
    return Refusal(solver, editable).problem();
}

} // namespace cairn::spack
