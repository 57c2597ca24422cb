#include "core/spack/analysis.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/tool_lock.h"
#include "core/spack/build/former_installs.h"
#include "core/spack/build/host_questions.h"
#include "core/spack/build/jobs.h"
#include "core/spack/build/moved_sources.h"
#include "core/spack/build/pinned_environment.h"
#include "core/spack/build/spack_lock.h"
#include "core/spack/config/lock_file.h"
#include "core/spack/edit/form.h"
#include "core/spack/explain/package_checks.h"
#include "core/spack/explain/refusal.h"
#include "core/spack/explain/spelling.h"
#include "core/spack/explain/unreadable_packages.h"
#include "core/spack/solve/checker.h"
#include "core/spack/solve/locks.h"

namespace cairn::spack {
namespace {

/// The outcomes point into the loader, which reads nothing more once the constructor has returned.
/// Each later question makes a loader of its own, so that questions need no lock.
class SpackAnalysis final : public Analysis, public ToolLockWriter {
public:
    SpackAnalysis(const QList<RecipeFile>& targets, const Context& context,
                  std::shared_ptr<PackageCache> cache, std::shared_ptr<WarmSolvers> solvers)
        : Analysis(targets, context),
          m_cache(std::move(cache)),
          m_solvers(std::move(solvers)),
          m_loader(*m_cache, context, targets) {
        if (isSpackLock(targets.first()))
            openLock(targets.first());
        else
            resolve(LockedEnvironment::of(targets, m_loader));
        m_resolution.finish(targets);
    }

    const Resolution& resolution() const override { return m_resolution; }
    const SolvedGraph& solvedGraph() const { return m_graph; }

    Result<Form> form(const RecipeFile& recipe, std::stop_token stop) const override {
        const Reader::Question question;
        const Selection selection = editableSelection({recipe, targets().first()});
        PackageLoader loader(m_loader, stop, {selection.subject, recipe});
        return formOf(selection, m_outcomes, loader, *m_solvers, m_resolution.problems);
    }

    Location declarationOf(const Node& from, const Node& to,
                           std::stop_token /*stop*/) const override {
        if (m_graph.places.contains(from.hash)) {
            const SolvedNode& asker = m_graph.nodes[m_graph.places[from.hash]];
            for (const ConcreteEdge& need : asker.concrete->needs) {
                if (need.line && asker.targetOf(need).hash == to.hash)
                    return m_loader.withSpan(need.line->location);
            }
        }
        return {from.file->id()};
    }

    Result<QByteArray> pinnedStack() const override {
        if (const Problem* error = firstError(m_resolution.problems))
            return std::unexpected(*error);
        if (m_faultOfLock)
            return std::unexpected(*m_faultOfLock);
        return pinnedEnvironment({m_graph, m_environment, targets()});
    }

    Result<ToolLock> toolLock() const override {
        if (const Problem* error = firstError(m_resolution.problems))
            return std::unexpected(*error);
        if (isSpackLock(targets().first()))
            return failure("usage", "This is a lock already.", {targets().first().id()});
        const auto file = spackLockOf(targets().first(), *m_loader.context().source);
        if (!file)
            return failure("usage",
                           "A spack.lock here belongs to the spack.yaml beside this stack. Move "
                           "this stack to a folder of its own.",
                           {targets().first().id()});
        return ToolLock{*file, spackLock(m_graph, m_graph.requested, IncludedRoots::Apart)};
    }

    QHash<QString, QString> fingerprints(std::stop_token /*stop*/) const override {
        QHash<QString, QString> found;
        for (const SolvedNode& node : filtered(m_graph.nodes, &SolvedNode::isBuilt))
            found.insert(node.id, node.concrete->recipe);
        return found;
    }

    Result<HostFindings> consultHost(const HostSettings& host, HostAgent& agent,
                                     std::stop_token stop) const override {
        const Context context = contextWith(stop);
        HostFindings findings =
            CAIRN_TRY(consultStores(m_environment, m_graph, host, agent, context));
        if (findings.revisedFacts)
            return findings;
        const auto installs = CAIRN_TRY(installsNamedIn(m_graph, host.tree.prefix, agent));
        findings.revisedFacts = CAIRN_TRY(findFormerInstalls({m_graph, m_environment, targets()},
                                                             host, agent, installs, context.host));
        if (!findings.revisedFacts) {
            PackageLoader loader(m_loader, stop, recipeFilesOf(m_resolution.graph));
            findings.revisedFacts = findMovedSources(m_graph, host, agent, installs, loader);
        }
        return findings;
    }

    Result<Work> work(const HostSettings& host, HostAgent& agent, Job::Extent extent,
                      std::stop_token stop) const override {
        const auto isUnsolved = [](const Node& node) {
            return node.state == Node::State::Broken || node.state == Node::State::Missing;
        };
        const Graph& graph = m_resolution.graph;
        if (graph.nodes.isEmpty() || std::ranges::any_of(graph.nodes, isUnsolved))
            return Work{graph};
        if (m_faultOfLock)
            return Work{.problems = {*m_faultOfLock}};
        const Reader::Question question;
        PackageLoader loader(m_loader, stop, recipeFilesOf(graph));
        return workFor({m_graph, m_environment, targets()}, host, extent, agent, loader);
    }

private:
    void openLock(const RecipeFile& lock) {
        const auto locked = LockedEnvironment::ofLock(lock, m_loader);
        if (locked)
            return resolve(*locked);
        m_faultOfLock = locked.error();
        if (const auto graph = readLock(lock, m_loader))
            m_resolution.graph = *graph;
        else
            m_resolution.problems = {graph.error()};
    }

    /// The packages whose text is the user's concern: the targets, and those with unsaved changes.
    QList<RecipeFile> editedPackages() const {
        QList<RecipeFile> edited;
        for (const RecipeFile& file :
             filtered(targets() + m_loader.context().source->drafts(), isPackageFile)) {
            if (!edited.contains(file) && m_loader.fileOf(m_loader.nameIn(file)) == file)
                edited.append(file);
        }
        return edited;
    }

    void resolve(const LockedEnvironment& locked) {
        m_environment = locked.environment;
        const Environment& environment = m_environment;
        const QList<RecipeFile> edited = editedPackages();
        SitePackages sitePackages(m_loader, environment.site, environment.request, locked.offer);
        Problems& problems = m_resolution.problems;
        problems = environment.problems + spellingProblems(environment.request, sitePackages);
        if (!firstError(problems))
            m_outcomes = solveEnvironment(environment, m_loader, locked.offer);
        const bool solved = std::ranges::all_of(
            m_outcomes, [](const auto& outcome) { return outcome->solution.has_value(); });
        Problems ofPackages;
        for (const RecipeFile& file : edited) {
            if (const Package* package = sitePackages.package(m_loader.nameIn(file)))
                ofPackages +=
                    packageProblems(*package, sitePackages, !solved && targets().contains(file));
        }
        for (const auto& outcome : std::as_const(m_outcomes)) {
            if (outcome->solution)
                add(outcome);
            else if (!firstError(ofPackages) && !sitePackages.stop().stop_requested())
                problems.append(refusalOf(outcome->solver, edited));
        }
        problems += ofPackages;
        adoptFormerInstalls(m_graph, m_loader.context().host.ofEcosystems.get<FormerInstalls>());
        m_resolution.graph = m_graph.toGraph();
        m_graph.requested = requestedRoots(environment, m_outcomes);
        m_resolution.entries = entriesOf(environment);
        if (firstError(problems))
            return addRefusedRoots(environment.request, sitePackages);
        for (const RecipeFile& stack : filtered(targets(), isEnvironmentFile))
            problems += lockDifferences(stack, m_resolution.graph, m_loader);
    }

    QList<ResolvedEntry> entriesOf(const Environment& environment) const {
        const QHash<const Spec*, QString> hashes = hashesOfRoots(m_outcomes);
        QHash<QString, QStringList> nodesAt;
        QList<ResolvedEntry> typed;
        for (const RequestedSpec& requested : environment.request) {
            QStringList nodes;
            if (const QString hash = hashes.value(requested.spec.get()); !hash.isEmpty())
                nodes.append(m_graph.nodes[m_graph.places[hash]].id);
            nodesAt[toText(requested.source.location)] += nodes;
            if (requested.source.file.isSpec)
                typed.append({QString::fromUtf8(requested.source.text), nodes});
        }
        return mapped(environment.entries,
                      [&](const StackEntry& entry) {
                          return ResolvedEntry{entry.target, nodesAt[toText(entry.location)]};
                      }) +
               typed;
    }

    void add(const std::shared_ptr<Outcome>& outcome) {
        m_graph.add(outcome);
        const Solution& solution = *outcome->solution;
        const Request& request = outcome->solver.request();
        m_resolution.problems += solution.problems;
        for (const ConcreteNode& node : solution.nodes)
            addProblemsOf(*node.package);
        const Problems ofSettings = externalProblems(solution, outcome->sitePackages) +
                                    unmetPreferences(solution, outcome->sitePackages);
        for (const Problem& problem : unreadablePackagesAvoided(*outcome) + ofSettings) {
            if (!m_resolution.problems.contains(problem))
                m_resolution.problems.append(problem);
        }
        for (const QString& fault : faultsIn(solution, request, outcome->sitePackages))
            m_resolution.problems.append(
                {"wrong-solution",
                 compose("Cairn's graph fails its own check, so please report this: %1.", fault),
                 request.first().source.location});
    }

    void addProblemsOf(const Package& package) {
        for (Problem problem : package.problems) {
            problem.location = m_loader.withSpan(problem.location);
            if (!m_resolution.problems.contains(problem))
                m_resolution.problems.append(problem);
        }
    }

    /// A root with no solution stays in the graph, so that the user can still open its form.
    void addRefusedRoots(const Request& request, SitePackages& sitePackages) {
        Graph& graph = m_resolution.graph;
        for (const RequestedSpec& requested : request) {
            const QString& name = requested.spec->name;
            if (requested.kind != RequestedSpec::Kind::Root ||
                findBy(graph.nodes, &Node::name, name))
                continue;
            const auto file = m_loader.fileOf(name);
            const bool exists = file || sitePackages.isVirtual(name);
            graph.roots.append(graph.nodes.size());
            graph.nodes.append({.id = name,
                                .name = name,
                                .version = requested.spec->versions.text(),
                                .module = name,
                                .file = file,
                                .state = exists ? Node::State::Broken : Node::State::Missing});
            if (const Package* package = sitePackages.package(name))
                addProblemsOf(*package);
        }
    }

    const std::shared_ptr<PackageCache> m_cache;
    const std::shared_ptr<WarmSolvers> m_solvers;
    PackageLoader m_loader;
    Environment m_environment;
    Outcomes m_outcomes;
    SolvedGraph m_graph;
    Resolution m_resolution;
    std::optional<Problem>
        m_faultOfLock; ///< The target is a lock that can be shown, but not built.
};

} // namespace

bool isSpackLock(const RecipeFile& file) {
    return !file.isSpec && file.name() == u"spack.lock";
}

Selection editableSelection(const Selection& selection) {
    return isSpackLock(selection.subject) ? Selection{selection.recipe} : selection;
}

const SolvedGraph& solvedGraphOf(const Analysis& analysis) {
    return dynamic_cast<const SpackAnalysis&>(analysis).solvedGraph();
}

SharedAnalysis analyse(const QList<RecipeFile>& targets, const Context& context,
                       const std::shared_ptr<PackageCache>& cache,
                       const std::shared_ptr<WarmSolvers>& solvers) {
    return std::make_shared<SpackAnalysis>(targets, context, cache, solvers);
}

} // namespace cairn::spack
