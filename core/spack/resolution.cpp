#include "core/spack/resolution.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/build/concrete_node.h"
#include "core/spack/config/environment.h"
#include "core/spack/config/lock_file.h"
#include "core/spack/explain/package_checks.h"
#include "core/spack/explain/refusal.h"
#include "core/spack/explain/spelling.h"
#include "core/spack/solve/checker.h"

namespace cairn::spack {
namespace {

class Resolver {
public:
    Resolver(const QList<RecipeFile>& targets, PackageLoader& loader)
        : m_targets(targets), m_loader(loader), m_environment(Environment::of(targets, loader)) {
        for (const RecipeFile& file :
             filtered(targets + loader.context().source->drafts(), isPackageFile)) {
            if (!m_edited.contains(file) && loader.fileOf(loader.nameIn(file)) == file)
                m_edited.append(file);
        }
    }

    Resolution resolve() {
        Problems& problems = m_result.problems;
        SitePackages sitePackages(m_loader, m_environment.site, m_environment.request);
        problems = m_environment.problems + spellingProblems(m_environment.request, sitePackages);
        const auto outcomes = firstError(problems) ? QList<std::shared_ptr<Outcome>>()
                                                   : m_environment.solve(m_loader);
        const bool solved = std::ranges::all_of(
            outcomes, [](const auto& one) { return one->solution.has_value(); });
        Problems ofPackages;
        for (const RecipeFile& file : std::as_const(m_edited)) {
            if (const Package* package = sitePackages.package(m_loader.nameIn(file)))
                ofPackages +=
                    packageProblems(*package, sitePackages, !solved && m_targets.contains(file));
        }
        for (const auto& outcome : outcomes) {
            if (outcome->solution)
                add(*outcome);
            else if (!firstError(ofPackages) && !sitePackages.stop().stop_requested())
                problems.append(refusalOf(outcome->solver, m_edited));
        }
        problems += ofPackages;
        if (firstError(problems))
            addRefusedRoots(sitePackages);
        for (const RecipeFile& stack :
             firstError(problems) ? QList<RecipeFile>() : filtered(m_targets, isEnvironmentFile))
            problems += lockDifferences(stack, m_result.graph, m_loader);
        return m_result;
    }

private:
    void add(Outcome& outcome) {
        const Solution& solution = *outcome.solution;
        Graph& graph = m_result.graph;
        const auto placeOf = [&](qsizetype node) {
            return m_places.value(solution.nodes[node].hash);
        };
        for (const Concrete& concrete : solution.nodes) {
            if (m_places.contains(concrete.hash))
                continue;
            m_places[concrete.hash] = graph.nodes.size();
            Node& node =
                graph.nodes.emplace_back(nodeFor(concrete, solution, outcome.sitePackages));
            node.edges = mapped(concrete.needs, [&](const Need& need) {
                return Edge{placeOf(need.to),
                            need.uses == Use::Build ? Edge::Kind::Build : Edge::Kind::Run};
            });
            addProblemsOf(*concrete.package);
        }
        for (const qsizetype root : mapped(solution.roots, placeOf)) {
            if (!graph.roots.contains(root))
                graph.roots.append(root);
        }
        for (const QString& fault :
             faultsIn(solution, outcome.solver.request(), outcome.sitePackages))
            m_result.problems.append(
                {"wrong-solution",
                 compose("Cairn's graph fails its own check, so please report this: %1.", fault),
                 outcome.solver.request().first().source.location});
    }

    void addProblemsOf(const Package& package) {
        for (Problem problem : package.problems) {
            problem.location = m_loader.withSpan(problem.location);
            if (!m_result.problems.contains(problem))
                m_result.problems.append(problem);
        }
    }

    /// They stay in the graph, so that their forms are within reach.
    void addRefusedRoots(SitePackages& sitePackages) {
        Graph& graph = m_result.graph;
        for (const RequestedSpec& requested : std::as_const(m_environment.request)) {
            const QString& name = requested.spec->name;
            if (requested.kind != RequestedSpec::Kind::Root ||
                findBy(graph.nodes, &Node::name, name))
                continue;
            const auto file = m_loader.fileOf(name);
            graph.roots.append(graph.nodes.size());
            graph.nodes.append({name,
                                name,
                                requested.spec->versions.text(),
                                {},
                                name,
                                file,
                                file || sitePackages.isVirtual(name) ? Node::State::Broken
                                                                     : Node::State::Missing});
            if (const Package* package = sitePackages.package(name))
                addProblemsOf(*package);
        }
    }

    const QList<RecipeFile>& m_targets;
    PackageLoader& m_loader;
    const Environment m_environment;
    QList<RecipeFile> m_edited; ///< The packages whose text is the user's concern.
    QHash<QString, qsizetype> m_places;
    Resolution m_result;
};

} // namespace

Resolution resolutionOf(const QList<RecipeFile>& targets, PackageLoader& loader) {
    return Resolver(targets, loader).resolve();
}

std::optional<Location> lineBetween(const Node& from, const Node& to,
                                    const QList<RecipeFile>& targets, PackageLoader& loader) {
    const Environment environment = Environment::of(targets, loader);
    for (const auto& outcome : environment.solve(loader)) {
        const QList<Concrete> nodes = outcome->solution.value_or(Solution()).nodes;
        const Concrete* asker = findBy(nodes, &Concrete::hash, from.details["hash"].toString());
        for (const Need& need : asker ? asker->needs : QList<Need>()) {
            if (need.line && nodes[need.to].hash == to.details["hash"].toString())
                return loader.withSpan(need.line->location);
        }
    }
    return std::nullopt;
}

} // namespace cairn::spack
