#include "core/spack/edit/blocked_choices.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/explain/refusal.h"
#include "core/spack/explain/wording.h"

namespace cairn::spack {
namespace {

constexpr qsizetype mostReasons = 4;

struct Probe {
    const Option* option;
    Choice* choice;
    Premise premise;
};

Spec specFor(const QString& package, const QString& key, const QString& value) {
    Spec spec{package};
    const QString name = key.section('.', 1);
    if (key == u"version") {
        spec.versions = Versions::only(Version(value));
    } else if (key.startsWith(u"variant.")) {
        spec.settings.append({name, {value}});
    } else {
        spec.dependencies.append(Spec::parse(value.toUtf8()).value_or(Spec{value}));
        spec.dependencies.last().direct = true;
        spec.dependencies.last().virtuals = name.split(',', Qt::SkipEmptyParts);
    }
    return spec;
}

class Prober {
public:
    Prober(const Package& package, const Choices& choices, Outcome& outcome)
        : m_package(package),
          m_choices(choices),
          m_outcome(outcome),
          m_request(outcome.solver.request()),
          m_wishes(wishesOf(outcome.solver.request())) {}

    /// What the form shows of the other variants is held, so that no click changes one unawares.
    void hold(const Traits& traits) {
        for (const auto& [name, values] : traits.variants.asKeyValueRange()) {
            if (m_package.variant(name)->isSwitch())
                m_held.append(
                    {add({m_package.name, {}, {}, {{name, values}}}, Demand::Kind::Unchanged),
                     Setting{name, values}});
        }
    }

    void ask(const Option& option, Choice& choice) {
        m_probes.append(
            {&option, &choice,
             add(specFor(m_package.name, option.key, choice.value), Demand::Kind::Somewhere)});
    }

    void answer() {
        Universe& universe = m_outcome.universe;
        Forecast forecast(universe, m_request);
        forecast.widen(m_outcome.solver.forecast().scope().read.values());
        Trials trials(universe, m_request, forecast, depth());
        const QList<bool> easy = trials.arePossible(
            mapped(m_probes, [&](const Probe& probe) { return questionFor(probe, true); }));
        QList<Probe> hard;
        for (qsizetype i = 0; i < m_probes.size(); ++i) {
            if (!easy[i])
                hard.append(m_probes[i]);
        }
        const QList<bool> yields = trials.arePossible(
            mapped(hard, [&](const Probe& probe) { return questionFor(probe, false); }));
        for (qsizetype i = 0; i < hard.size() && !universe.stop().stop_requested(); ++i)
            explain(trials, hard[i], yields[i]);
    }

private:
    Trials::Depth depth() const {
        constexpr qsizetype fewPackages = 500;
        qsizetype packages = 0;
        for (const Layer& layer : m_outcome.universe.library().layers())
            packages += layer.folders.size();
        if (!m_outcome.solution)
            return Trials::Depth::OwnRules;
        return packages <= fewPackages ? Trials::Depth::Everything : Trials::Depth::KnownRoutes;
    }

    Premise add(Spec spec, Demand::Kind kind) {
        return wishesOf(m_request.emplace_back(std::make_shared<Spec>(std::move(spec)), kind))
            .first()
            .premise;
    }

    Trials::Question questionFor(const Probe& probe, bool holding) const {
        Trials::Question question;
        for (const auto& [premise, setting] : m_held) {
            if (holding && probe.option->key != "variant." + setting.name)
                question.wishes.append(premise);
        }
        for (const Wish& wish : m_wishes) {
            if (!m_choices.isAbout(wish, probe.option->key))
                question.wishes.append(wish.premise);
        }
        question.wishes.append(probe.premise);
        return question;
    }

    /// Nothing for a premise that is not the user's to give up.
    QString nameOf(const Premise& premise) const {
        if (const auto* held = findBy(m_held, &std::pair<Premise, Setting>::first, premise))
            return held->second.toText();
        const Wish* wish = findBy(m_wishes, &Wish::premise, premise);
        return wish && !wish->isRoot() ? wish->toText() : QString();
    }

    QString namesOf(const Premises& premises) const {
        QStringList names =
            mapped(premises, [&](const Premise& premise) { return nameOf(premise); });
        names.removeAll(QString());
        names.removeDuplicates();
        return enumerated(names);
    }

    void explain(Trials& trials, const Probe& probe, bool yields) {
        const Trials::Question question = questionFor(probe, yields);
        const Premises conflict = trials.conflictIn(question);
        QStringList lines =
            mapped(notesOn(conflict, m_outcome.universe, mostReasons), &Note::message);
        if (const QString others = namesOf(conflict); !others.isEmpty())
            lines.prepend(compose("Not with %1.", others));
        probe.choice->obstacle =
            lines.isEmpty() ? "Nothing in the graph can have it." : lines.join('\n');
        probe.choice->yields = yields;

        const auto mayGo = [&](const Premise& premise) {
            const Wish* wish = findBy(m_wishes, &Wish::premise, premise);
            return !nameOf(premise).isEmpty() && (!wish || wish->demand == m_choices.demand());
        };
        const Premises blamed = filtered(conflict, mayGo);
        if (const auto given = blamed.isEmpty()
                                   ? std::nullopt
                                   : sacrificeFor(trials, question, blamed.last(), mayGo))
            probe.choice->remedy = remedyFor(probe, *given);
    }

    Remedy remedyFor(const Probe& probe, const Premises& given) const {
        const auto written =
            filtered(m_wishes, [&](const Wish& wish) { return given.contains(wish.premise); });
        const auto text = m_choices.having(without(m_choices.text(), mapped(written, &Wish::span)))
                              .with(probe.option->key, probe.choice->value);
        if (!text)
            return {};
        const QString choice =
            specFor({}, probe.option->key, probe.choice->value).toText().replace("@=", "@");
        return Remedy{compose("Use %1 in place of %2", choice, namesOf(given)), "spec",
                      QString::fromUtf8(*text)};
    }

    const Package& m_package;
    const Choices& m_choices;
    Outcome& m_outcome;
    Request m_request;
    const QList<Wish> m_wishes;
    QList<std::pair<Premise, Setting>> m_held;
    QList<Probe> m_probes;
};

} // namespace

void findObstacles(Form& form, const Package& package, const Traits& traits, const Choices& choices,
                   Outcome& outcome) {
    Prober prober(package, choices, outcome);
    prober.hold(traits);
    for (OptionGroup& group : form) {
        for (Option& option : group.options) {
            for (Choice& choice : option.choices) {
                if (option.kind != Option::Kind::Words && choice.obstacle.isEmpty() &&
                    !option.value.split(',').contains(choice.value))
                    prober.ask(option, choice);
            }
        }
    }
    prober.answer();
}

} // namespace cairn::spack
