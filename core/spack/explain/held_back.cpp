// Most packages are held back by one line that names their version, and the solution is enough to
// find that line. Only for the others is the solver asked why the newer version is impossible.
#include "core/spack/explain/held_back.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/explain/wording.h"
#include "core/spack/solve/satisfies.h"

namespace cairn::spack {
namespace {

constexpr qsizetype mostHoldingLines = 4;

Note noteOnRequest(const UserConstraint& constraint) {
    return {constraint.requested->source.location,
            compose("The stack asks for %1.", constraint.requested->spec->toText())};
}

QList<Setting> switchesOf(const ConcreteNode& node) {
    QList<Setting> switches;
    for (const auto& [name, values] : node.attributes.variants.asKeyValueRange()) {
        if (const Variant* variant = node.package->variant(name); variant && variant->isSwitch())
            switches.append({name, values});
    }
    return switches;
}

class HoldFinder {
public:
    HoldFinder(const Outcome& outcome, PackageLoader& loader)
        : m_outcome(outcome),
          m_solution(*outcome.solution),
          m_constraints(constraintsOf(outcome.solver.request())),
          m_request(unlocked(outcome.solver.request())),
          m_sitePackages(loader, outcome.sitePackages.site(), m_request,
                         outcome.sitePackages.offer()) {
        for (qsizetype parent = 0; parent < m_solution.nodes.size(); ++parent) {
            for (const ConcreteEdge& need : m_solution.nodes[parent].needs)
                m_parents[need.to].append(parent);
        }
    }

    QList<QList<Note>> find(const QList<NewerVersion>& versions) {
        QList<QList<Note>> notes;
        QMap<qsizetype, Probes> open;
        for (const NewerVersion& newer : versions) {
            notes.append(linesAgainst(newer));
            if (notes.last().isEmpty())
                notes.last() = preferencesAgainst(newer);
            if (notes.last().isEmpty())
                open.insert(notes.size() - 1, probesFor(newer));
        }
        if (open.isEmpty())
            return notes;
        ScopeEstimator estimator(m_sitePackages, m_request);
        estimator.widen(m_outcome.solver.estimator().scope().read.values());
        FeasibilitySolver feasibility(m_sitePackages, m_request, estimator,
                                      FeasibilitySolver::Depth::KnownRoutes);
        for (const auto& [place, probes] : open.asKeyValueRange()) {
            if (!m_sitePackages.stop().stop_requested())
                notes[place] = conflictWith(probes, feasibility);
        }
        return notes;
    }

private:
    struct Probes {
        Assumption newer;
        Assumptions unchanged; ///< The package's own switches, and the nodes that need it.
    };

    bool applies(const Directive& line, qsizetype node) const {
        return satisfies(m_solution, node, line.when, m_outcome.sitePackages);
    }

    /// The lines that allow the version in the graph, and rule out the newer one.
    QList<Note> linesAgainst(const NewerVersion& newer) {
        const ConcreteNode& node = m_solution.nodes[newer.node];
        const QString& name = node.package->name;
        const auto rulesOut = [&](const Spec& spec) {
            return spec.versions.contains(node.attributes.version) &&
                   !spec.versions.contains(newer.version);
        };
        QList<Note> notes;
        for (const UserConstraint& constraint : m_constraints) {
            if (constraint.assumption.kind == Assumption::Kind::Version &&
                constraint.node->name == name && rulesOut(*constraint.node))
                notes.append(noteOnRequest(constraint));
        }
        Assumptions lines;
        for (const Requirement& line : node.package->requirements) {
            const auto isAgainst = [&](const SharedSpec& spec) { return rulesOut(*spec); };
            if (std::ranges::any_of(line.specs, isAgainst) && applies(line, newer.node))
                lines.append(
                    {Assumption::Kind::Requirement, name, static_cast<const Directive*>(&line)});
        }
        for (const qsizetype parent : m_parents.value(newer.node)) {
            const Package& package = *m_solution.nodes[parent].package;
            for (const Dependency& line : package.dependencies) {
                if (line.uses && line.spec->name == name && rulesOut(*line.spec) &&
                    applies(line, parent))
                    lines.append({Assumption::Kind::Constrains, package.name,
                                  static_cast<const Directive*>(&line)});
            }
        }
        return notes + notesOn(lines, m_sitePackages, mostHoldingLines);
    }

    /// What makes the solver take the version in the graph, though the newer one may be possible.
    QList<Note> preferencesAgainst(const NewerVersion& newer) const {
        const ConcreteNode& node = m_solution.nodes[newer.node];
        const Version& version = node.attributes.version;
        const QString title = node.package->name + '@' + version.text();
        if (node.externalNode)
            return {{node.externalNode->external.location, compose("%1 is an external.", title)}};
        const PackageSettings& settings = m_sitePackages.site()[node.package->name];
        const auto rankOf = [&](const Version& one) {
            return std::ranges::find_if(settings.versions,
                                        [&](const Versions& v) { return v.contains(one); });
        };
        if (rankOf(version) < rankOf(newer.version))
            return {{settings.versionsAt, compose("The configuration prefers %1.", title)}};
        const Release* release = findBy(node.package->releases, &Release::version, version);
        if (release && release->preferred)
            return {{release->location, compose("%1 is marked as preferred.", title)}};
        if (!node.prebuilt)
            return {};
        if (node.prebuilt->origin != Prebuilt::Origin::Solved)
            return {{m_sitePackages.site().reuse.location,
                     compose("%1 is reused, because it has been built already.", title)}};
        for (const RequestedSpec& root : m_outcome.solver.request()) {
            if (!root.lockedHash.isEmpty())
                return {{{root.source.file.sibling("spack.lock").id()},
                         compose("spack.lock holds %1. Solve again to let it change.", title)}};
        }
        return {{{}, compose("%1 comes from another part of the stack.", title)}};
    }

    Assumption addProbe(Spec spec, RequestedSpec::Kind kind) {
        return constraintsOf(m_request.emplace_back(std::make_shared<Spec>(std::move(spec)), kind))
            .first()
            .assumption;
    }

    Probes probesFor(const NewerVersion& newer) {
        const ConcreteNode& node = m_solution.nodes[newer.node];
        const QString& name = node.package->name;
        Probes probes{addProbe({.name = name, .versions = Versions::only(newer.version)},
                               RequestedSpec::Kind::Somewhere)};
        for (const Setting& setting : switchesOf(node))
            probes.unchanged.append(
                addProbe({.name = name, .settings = {setting}}, RequestedSpec::Kind::Unchanged));
        for (const qsizetype place : m_parents.value(newer.node)) {
            const ConcreteNode& parent = m_solution.nodes[place];
            probes.unchanged.append(addProbe({.name = parent.package->name,
                                              .versions = Versions::only(parent.attributes.version),
                                              .settings = switchesOf(parent)},
                                             RequestedSpec::Kind::Somewhere));
        }
        return probes;
    }

    QList<Note> conflictWith(const Probes& probes, FeasibilitySolver& feasibility) {
        const Assumptions wanted = mapped(m_constraints, &UserConstraint::assumption)
                                   << probes.newer;
        Assumptions conflict = feasibility.conflictIn({wanted});
        if (conflict.isEmpty())
            conflict = feasibility.conflictIn({probes.unchanged + wanted});
        QList<Note> notes;
        for (const UserConstraint& constraint : m_constraints) {
            if (!constraint.isRoot() && conflict.contains(constraint.assumption) &&
                !notes.contains(noteOnRequest(constraint)))
                notes.append(noteOnRequest(constraint));
        }
        notes += notesOn(conflict, m_sitePackages, mostHoldingLines);
        if (notes.isEmpty())
            return {{{},
                     "No line forbids it, but other packages would lose their defaults or their "
                     "newest versions."}};
        return notes;
    }

    const Outcome& m_outcome;
    const Solution& m_solution;
    const QList<UserConstraint> m_constraints;
    Request m_request;
    SitePackages m_sitePackages;
    QHash<qsizetype, QList<qsizetype>> m_parents;
};

} // namespace

QList<QList<Note>> whatHoldsBack(const QList<NewerVersion>& versions, const Outcome& outcome,
                                 PackageLoader& loader) {
    return HoldFinder(outcome, loader).find(versions);
}

} // namespace cairn::spack
