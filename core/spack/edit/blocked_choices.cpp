#include "core/spack/edit/blocked_choices.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/explain/refusal.h"
#include "core/spack/explain/wording.h"

#include <ranges>
#include <thread>

namespace cairn::spack {
namespace {

constexpr qsizetype mostReasons = 4;

struct Probe {
    const Option* option;
    Choice* choice;
    Assumption assumption;

    /// A variant that needs a value once this choice is made, with a probe for each of its values.
    QString companion;
    QList<std::pair<QString, Assumption>> companionValues;
};

/// The specs of each conflict and each requirement that a node with these attributes breaks.
QList<Condition> brokenRules(const Package& package, const NodeAttributes& attributes,
                             const Platform& platform) {
    const auto holds = [&](const SharedSpec& spec) {
        return spec->dependencies.isEmpty() && attributes.match(*spec, platform);
    };
    const auto fails = [&](const SharedSpec& spec) { return !attributes.match(*spec, platform); };
    QList<Condition> broken;
    for (const Conflict& rule : package.conflicts) {
        if (std::ranges::all_of(rule.when, holds) && holds(rule.spec))
            broken.append(rule.when + Condition{rule.spec});
    }
    for (const Requirement& rule : package.requirements) {
        if (rule.policy != Requirement::Policy::Preferably &&
            std::ranges::all_of(rule.when, holds) && std::ranges::all_of(rule.specs, fails))
            broken.append(rule.specs);
    }
    return broken;
}

/// Returns the sticky variant whose default a change rules out, as `+rocm` does with
/// `amdgpu_target=none`. The solver does not choose its value, so the user has to.
const Variant* companionOf(const Package& package, const Setting& change,
                           const NodeAttributes& before, const Platform& platform) {
    const auto needsUser = [&](const Variant& variant) {
        return variant.sticky && !variant.isSwitch() && variant.name != change.name;
    };
    if (std::ranges::none_of(package.variants, needsUser))
        return nullptr;
    QList<Setting> settings;
    for (const auto& [name, values] : before.variants.asKeyValueRange())
        settings.append({name, values});
    const NodeAttributes after =
        NodeAttributes::completed(package, before.version, settings << change, platform);
    const QList<Condition> brokenBefore = brokenRules(package, before, platform);
    for (const Condition& rule : brokenRules(package, after, platform)) {
        if (brokenBefore.contains(rule))
            continue;
        for (const SharedSpec& spec : rule) {
            for (const Setting& setting : spec->settings) {
                const Variant* variant = package.variant(setting.name);
                if (variant && needsUser(*variant) &&
                    after.variants.value(variant->name) == variant->defaults)
                    return variant;
            }
        }
    }
    return nullptr;
}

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
    Prober(const Package& package, const Choices& choices, const Outcome& outcome,
           ChoiceSolver& solver)
        : m_package(package),
          m_choices(choices.through(solver.sitePackages())),
          m_outcome(outcome),
          m_solver(solver),
          m_sitePackages(solver.sitePackages()),
          m_constraints(solver.constraintsIn(outcome, choices)) {}

    /// What the form shows of the other variants is held, so that no click changes one unawares.
    void hold(const NodeAttributes& attributes) {
        m_attributes = attributes;
        for (const Variant& variant : filtered(m_package.variants, &Variant::isSwitch)) {
            for (const QString value : {"true", "false"})
                m_solver.expect({m_package.name, {}, {}, {{variant.name, {value}}}}, Unchanged);
        }
        for (const auto& [name, values] : attributes.variants.asKeyValueRange()) {
            if (const Variant* variant = m_package.variant(name); variant && variant->isSwitch())
                m_held.append(
                    {m_solver.probe({m_package.name, {}, {}, {{name, values}}}, Unchanged),
                     Setting{name, values}});
        }
    }

    /// Asks about each value that the option does not have. The next click may ask about the rest.
    void ask(Option& option) {
        const QStringList values = option.value.split(',');
        if (option.kind == Option::Kind::Flag)
            m_solver.expect(specFor(m_package.name, option.key, option.value), Somewhere);
        for (Choice& choice : option.choices) {
            if (values.contains(choice.value))
                m_solver.expect(specFor(m_package.name, option.key, choice.value), Somewhere);
            else if (choice.blockedReason.isEmpty())
                ask(option, choice);
        }
    }

    void answer() {
        if (m_probes.isEmpty())
            return;
        FeasibilitySolver& feasibility = m_solver.feasibility(m_outcome);
        if (!m_outcome.solution && !findFaults(feasibility))
            return;
        const QList<bool> easy = feasibility.arePossible(
            mapped(m_probes, [&](const Probe& probe) { return questionFor(probe, true); }));
        QList<Probe> hard;
        for (qsizetype i = 0; i < m_probes.size(); ++i) {
            if (!askForCompanion(feasibility, m_probes[i]) && !easy[i])
                hard.append(m_probes[i]);
        }
        const QList<bool> changesDefaults = feasibility.arePossible(
            mapped(hard, [&](const Probe& probe) { return questionFor(probe, false); }));
        for (qsizetype i = 0; i < hard.size() && !m_sitePackages.stop().stop_requested(); ++i)
            explain(feasibility, hard[i], changesDefaults[i]);
    }

private:
    using enum RequestedSpec::Kind;

    void ask(const Option& option, Choice& choice) {
        m_probes.append(
            {&option, &choice,
             m_solver.probe(specFor(m_package.name, option.key, choice.value), Somewhere)});
        const Variant* companion = option.key.startsWith(u"variant.")
                                       ? companionOf(m_package, {option.label, {choice.value}},
                                                     m_attributes, m_sitePackages.platform())
                                       : nullptr;
        if (!companion)
            return;
        m_probes.last().companion = companion->name;
        for (const Variant::Value& value : companion->values) {
            Spec both = specFor(m_package.name, option.key, choice.value);
            both.settings.append({companion->name, {value.text}});
            m_probes.last().companionValues.append({value.text, m_solver.probe(both, Somewhere)});
        }
    }

    /// Sets aside one conflict after another, until the rest of the request is possible. False if
    /// the package itself is impossible, so that nothing can be said about its choices.
    bool findFaults(FeasibilitySolver& feasibility) {
        FeasibilitySolver::Question rest{mapped(m_constraints, &UserConstraint::assumption)};
        while (!m_sitePackages.stop().stop_requested() && !feasibility.isPossible(rest)) {
            const Assumptions conflict = feasibility.conflictIn(rest);
            const auto fault = filtered(m_constraints, [&](const UserConstraint& constraint) {
                return conflict.contains(constraint.assumption) &&
                       !(constraint.isRoot() && constraint.node->name == m_package.name);
            });
            if (fault.isEmpty())
                return false;
            for (const UserConstraint& constraint : fault)
                rest.constraints.removeAll(constraint.assumption);
            m_faults.append(fault);
            m_held.clear(); // There is no graph whose switches could be kept.
        }
        return true;
    }

    /// A conflict that an option has no part in says nothing about that option's choices.
    bool isSetAside(const UserConstraint& constraint, const QString& key) const {
        const auto isOfOption = [&](const UserConstraint& one) {
            return m_choices.isSetBy(one, key);
        };
        return std::ranges::any_of(m_faults, [&](const QList<UserConstraint>& fault) {
            return findBy(fault, &UserConstraint::assumption, constraint.assumption) &&
                   std::ranges::none_of(fault, isOfOption);
        });
    }

    FeasibilitySolver::Question questionFor(const Probe& probe, bool holding) const {
        FeasibilitySolver::Question question;
        for (const auto& [assumption, setting] : m_held) {
            if (holding && probe.option->key != "variant." + setting.name)
                question.constraints.append(assumption);
        }
        for (const UserConstraint& constraint : m_constraints) {
            if (!m_choices.isSetBy(constraint, probe.option->key) &&
                !isSetAside(constraint, probe.option->key))
                question.constraints.append(constraint.assumption);
        }
        question.constraints.append(probe.assumption);
        return question;
    }

    /// Empty for an assumption that the user cannot give up.
    QString nameOf(const Assumption& assumption) const {
        if (const auto* held = findBy(m_held, &std::pair<Assumption, Setting>::first, assumption))
            return held->second.toText();
        const UserConstraint* constraint =
            findBy(m_constraints, &UserConstraint::assumption, assumption);
        if (!constraint || constraint->isRoot())
            return {};
        const bool isOfOther =
            !constraint->isDependency() && constraint->node->name != m_package.name;
        const bool isInSettings = constraint->requested != m_choices.requested() &&
                                  constraint->requested->kind == Wherever;
        return (isOfOther ? constraint->node->name + ' ' : QString()) + constraint->toText() +
               (isInSettings ? " in the stack's settings" : "");
    }

    QString namesOf(const Assumptions& assumptions) const {
        QStringList names =
            mapped(assumptions, [&](const Assumption& assumption) { return nameOf(assumption); });
        names.removeAll(QString());
        names.removeDuplicates();
        return joinedWithAnd(names);
    }

    /// Offers each value of the companion that makes the choice possible. False if none does.
    bool askForCompanion(FeasibilitySolver& feasibility, const Probe& probe) const {
        if (probe.companion.isEmpty())
            return false;
        const QList<bool> possible =
            feasibility.arePossible(mapped(probe.companionValues, [&](const auto& value) {
                return questionFor({probe.option, probe.choice, value.second}, false);
            }));
        const Result<QByteArray> on = m_choices.with(probe.option->key, probe.choice->value);
        Remedy remedy{compose("Choose %1…", probe.companion),
                      "spec",
                      {},
                      compose("%1 needs a value for %2.",
                              Setting{probe.option->label, {probe.choice->value}}.toText(),
                              probe.companion)};
        for (const auto& [value, isPossible] : std::views::zip(probe.companionValues, possible)) {
            const auto text = on.and_then([&](const QByteArray& words) {
                return m_choices.withText(words).with("variant." + probe.companion, value.first);
            });
            if (isPossible && text)
                remedy.answers.append({value.first, QString::fromUtf8(*text)});
        }
        if (remedy.answers.isEmpty())
            return false;
        remedy.value = remedy.answers.first().second;
        probe.choice->blockedReason = remedy.question;
        probe.choice->remedy = remedy;
        return true;
    }

    void explain(FeasibilitySolver& feasibility, const Probe& probe, bool changesDefaults) {
        const FeasibilitySolver::Question question = questionFor(probe, changesDefaults);
        const Assumptions conflict = feasibility.conflictIn(question);
        QStringList lines = mapped(notesOn(conflict, m_sitePackages, mostReasons), &Note::message);
        if (const QString others = namesOf(conflict); !others.isEmpty())
            lines.prepend(compose("Not with %1.", others));
        probe.choice->blockedReason =
            lines.isEmpty() ? "Nothing in the graph can have it." : lines.join('\n');
        probe.choice->changesDefaults = changesDefaults;

        const auto mayGo = [&](const Assumption& assumption) {
            const UserConstraint* constraint =
                findBy(m_constraints, &UserConstraint::assumption, assumption);
            return !nameOf(assumption).isEmpty() &&
                   (!constraint || constraint->requested == m_choices.requested());
        };
        const Assumptions blamed = filtered(conflict, mayGo);
        if (const auto given = blamed.isEmpty()
                                   ? std::nullopt
                                   : correctionSetFor(feasibility, question, blamed.last(), mayGo))
            probe.choice->remedy = remedyFor(probe, *given);
    }

    Remedy remedyFor(const Probe& probe, const Assumptions& given) const {
        const auto written = filtered(m_constraints, [&](const UserConstraint& constraint) {
            return given.contains(constraint.assumption);
        });
        Result<QByteArray> text = without(m_choices.text(), mapped(written, &UserConstraint::span));
        const auto choose = [&](const QString& key, const QString& value) {
            if (text)
                text = m_choices.withText(*text).with(key, value);
        };
        choose(probe.option->key, probe.choice->value);
        // A `require:` holds only if the graph has the package. The solver would rather take
        // another provider than give up a default, so the switches that give way are written too.
        const RequestedSpec* requested = m_choices.requested();
        const bool mayLeave = !requested || requested->kind == RequestedSpec::Kind::Wherever;
        for (const auto& [assumption, setting] : m_held) {
            if (mayLeave && given.contains(assumption))
                choose("variant." + setting.name,
                       setting.values.first() == u"true" ? "false" : "true");
        }
        if (!text)
            return {};
        const QString choice =
            specFor({}, probe.option->key, probe.choice->value).toText().replace("@=", "@");
        return Remedy{compose("Use %1 in place of %2", choice, namesOf(given)), "spec",
                      QString::fromUtf8(*text)};
    }

    const Package& m_package;
    const Choices m_choices;
    const Outcome& m_outcome;
    ChoiceSolver& m_solver;
    SitePackages& m_sitePackages;
    const QList<UserConstraint> m_constraints;
    QList<std::pair<Assumption, Setting>> m_held;
    QList<QList<UserConstraint>> m_faults; ///< Each cannot hold together, whatever is chosen.
    NodeAttributes m_attributes;
    QList<Probe> m_probes;
};

} // namespace

void findBlockedChoices(Form& form, const Package& package, const NodeAttributes& attributes,
                        const Choices& choices, const Outcome& outcome, const PackageLoader& loader,
                        WarmSolvers& solvers) {
    QList<Option*> ofProviders;
    QList<Option*> others;
    for (OptionGroup& group : form) {
        for (Option& option : group.options) {
            if (option.kind != Option::Kind::Words)
                (option.key.startsWith(u"provider.") ? ofProviders : others).append(&option);
        }
    }
    const auto tryAll = [&](const QList<Option*>& options, const QString& part) {
        auto solver =
            solvers.take(part, std::make_unique<ChoiceSolver>(package, choices, outcome, loader));
        {
            const std::stop_callback passOn(
                loader.context().stop,
                [source = solver->stopSource()]() mutable { source.request_stop(); });
            Prober prober(package, choices, outcome, *solver);
            prober.hold(attributes);
            for (Option* option : options)
                prober.ask(*option);
            prober.answer();
        }
        solvers.keep(part, std::move(solver));
    };
    // Each answer takes time in proportion to the whole instance, and other providers bring many
    // packages. So they get an instance of their own, on another thread.
    std::jthread providers;
    if (!ofProviders.isEmpty())
        providers = std::jthread(tryAll, ofProviders, "providers");
    tryAll(others, "others");
}

QStringList obstaclesTo(const QList<Spec>& providers, const Site& site, PackageLoader& loader) {
    constexpr qsizetype mostNotes = 3;
    const Request request = mapped(providers, [](const Spec& provider) {
        return RequestedSpec{std::make_shared<Spec>(provider)};
    });
    if (request.isEmpty())
        return {};
    SitePackages sitePackages(loader, site, request);
    sitePackages.load(mapped(providers, &Spec::name));
    // No dependency is read at this depth, so the estimator is given nothing to follow.
    FeasibilitySolver feasibility(sitePackages, request, ScopeEstimator(sitePackages, {}),
                                  FeasibilitySolver::Depth::OwnRules);
    return mapped(request, [&](const RequestedSpec& provider) {
        const Assumptions conflict =
            feasibility.conflictIn({mapped(constraintsOf(provider), &UserConstraint::assumption)});
        return mapped(notesOn(conflict, sitePackages, mostNotes), &Note::message).join(' ');
    });
}

} // namespace cairn::spack
