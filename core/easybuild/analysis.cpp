#include "core/easybuild/analysis.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/delegation.h"
#include "core/easybuild/build/dry_run.h"
#include "core/easybuild/build/host_software.h"
#include "core/easybuild/build/job.h"
#include "core/easybuild/check/checks.h"
#include "core/easybuild/edit/form.h"
#include "core/easybuild/edit/stack_form.h"
#include "core/easybuild/edit/stack_options.h"
#include "core/easybuild/resolve/conflicts.h"
#include "core/easybuild/resolve/easystack.h"
#include "core/easybuild/resolve/hierarchy.h"
#include "core/yaml/yaml_edit.h"

#include <QFileInfo>
#include <QSet>

#include <ranges>

namespace cairn::easybuild {
namespace {

/// Other people's spelling is not the user's concern, but whatever is being edited is.
Problems styleProblems(const Closure& closure, EasyconfigLoader& loader) {
    const QSet<qsizetype> roots(closure.graph.roots.begin(), closure.graph.roots.end());
    Problems problems;
    for (qsizetype node = 0; node < closure.origins.size(); ++node) {
        const Easyconfig* recipe = closure.origins[node].recipe;
        if (recipe && !recipe->failure &&
            (roots.contains(node) || loader.context().source->isDraft(recipe->file)))
            problems += spellingProblems(*recipe, loader) + templateProblems(*recipe, loader) +
                        fileProblems(*recipe, loader) + rootVariableProblems(closure, node, loader);
    }
    return problems;
}

/// Warns of each recipe in a stack's folder that differs from the one that the graph has.
Problems copiesPassedOver(const RecipeFile& stack, const Graph& graph, const RecipeSource& source) {
    const QString folder = QFileInfo(stack.id()).path();
    Problems problems;
    for (const Node& node : graph.nodes) {
        if (!node.file || node.file->root == folder)
            continue;
        const QList<RecipeFile> copies = source.filesNamed(node.file->name());
        const RecipeFile* copy = findBy(copies, &RecipeFile::root, folder);
        // A file that is listed twice is in a repository too, and the user has chosen their order.
        if (!copy || std::ranges::count(copies, copy->id(), &RecipeFile::id) > 1 ||
            source.read(*copy) == source.read(*node.file))
            continue;
        problems.append({"unused-copy",
                         compose("%1 is not used, because %2 comes first. To use it, add its "
                                 "folder as a repository, or name its path in the stack.",
                                 copy->id(), node.file->id()),
                         {stack.id()},
                         Severity::Warning});
    }
    return problems;
}

QHash<QString, QStringList> filtersOf(const QList<StackRoot>& roots) {
    QHash<QString, QStringList> filters;
    for (const StackRoot& root : roots) {
        if (const SiteEasyBuild site{.given = root.options}; site.given.contains("filter-deps"))
            filters.insert(root.file.id(), site.listOf("filter-deps"));
    }
    return filters;
}

QList<ResolvedEntry> resolvedEntries(const QList<StackEntry>& entries, const Graph& graph) {
    QHash<QString, QStringList> ids;
    for (const qsizetype root : graph.roots) {
        if (const Node& node = graph.nodes[root]; node.file)
            ids[node.file->id()] = {node.id};
    }
    return mapped(entries, [&](const StackEntry& entry) {
        return ResolvedEntry{entry.target, entry.file ? ids[entry.file->id()] : QStringList()};
    });
}

/// Only the analysis knows the target that the command of an upgrade has to name.
void addUpgradeCommands(Problems& problems, const RecipeFile& target) {
    for (Problem& problem : problems) {
        for (Fix& fix : problem.fixes) {
            if (const auto* upgrade =
                    fix.action ? std::get_if<SoftwareUpgrade>(&*fix.action) : nullptr)
                fix.command = compose("cairn upgrade %1 %2",
                                      shellQuoted(target.isOnDisk() ? target.id() : target.name()),
                                      shellQuoted(upgrade->software + '=' + upgrade->version));
        }
    }
}

Problems faultsOfSite(const SiteEasyBuild& site) {
    if (site.fault.isEmpty())
        return {};
    return {{"no-eb",
             compose("The host's eb fails, so its settings are not honoured. Mend it, or set eb to "
                     "none. It says: %1",
                     site.fault),
             {},
             Severity::Warning}};
}

/// It keeps the graph, and no recipe: those of a large stack would take too much memory. Each later
/// question takes what it needs from the recent recipes, or from the reader's cache.
class EasyconfigAnalysis final : public Analysis {
public:
    EasyconfigAnalysis(const QList<RecipeFile>& targets, const Context& context,
                       std::shared_ptr<Reader> reader, std::shared_ptr<RecentEasyconfigs> recent)
        : Analysis(targets, context), m_reader(std::move(reader)), m_recent(std::move(recent)) {
        Context watched = context;
        watched.host.installed = std::make_shared<InstalledModules>(
            [&context] { return context.host.installedModules(); });
        EasyconfigLoader loader(*m_reader, watched, m_recent.get());
        QList<StackEntry> entries;
        resolve(readRoots(entries, loader), loader);
        m_resolution.entries = resolvedEntries(entries, m_resolution.graph);
        m_resolution.usesInstalledModules = watched.host.installed->areKnown();
    }

    const Resolution& resolution() const override { return m_resolution; }

    Result<Form> form(const RecipeFile& recipe, std::stop_token stop) const override {
        const Reader::Question question;
        EasyconfigLoader loader(*m_reader, contextWith(stop), m_recent.get());
        if (isEasystack(recipe))
            return stackFormOf(recipe, m_resolution.graph, loader);
        const Form form = CAIRN_TRY(formOf(loader.load(recipe), loader));
        const RecipeFile& subject = targets().first();
        return isEasystack(subject) ? form + entryFormOf({recipe, subject}, loader) : form;
    }

    Location declarationOf(const Node& from, const Node& to, std::stop_token stop) const override {
        EasyconfigLoader loader(*m_reader, contextWith(stop), m_recent.get());
        const Easyconfig& recipe = loader.load(*from.file);
        const Dependency* declaration = nullptr;
        for (const Dependency& dependency : recipe.dependencies) {
            if (idOf(loader.match(recipe, dependency), dependency.external) == to.id)
                declaration = &dependency;
        }
        return locateDeclaration(recipe, declaration, loader);
    }

    Result<QByteArray> pinnedStack() const override {
        if (const Problem* error = firstError(m_resolution.problems))
            return std::unexpected(*error);
        QByteArray text = "easyconfigs:\n";
        for (const auto& [node, options] : std::views::zip(m_resolution.graph.nodes, m_options)) {
            if (!node.file)
                continue;
            text += "  - " + yaml::scalar(node.file->name());
            if (options.contains("filter-deps"))
                text += ": {options: {filter-deps: " + yaml::scalar(options["filter-deps"]) + "}}";
            text += '\n';
        }
        return text;
    }

    QHash<QString, QString> fingerprints(std::stop_token stop) const override {
        QHash<QString, QString> found;
        for (const Job& job : jobsOn({}, Job::Extent::Outline, stop))
            found.insert(job.id, job.fingerprint);
        return found;
    }

    Result<HostFindings> consultHost(const HostSettings& host, HostAgent& agent,
                                     std::stop_token stop) const override {
        const Reader::Question question;
        EasyconfigLoader loader = loaderOfGraph(stop);
        SiteEasyBuild site = siteOf(loader.context().host);
        const auto run = dryRunOf(m_resolution.graph, host, loader);
        if (!run || stop.stop_requested())
            return HostFindings();
        const DryRunAnswer answer = CAIRN_TRY(site.dryRuns->complete(agent, *run));
        HostFindings findings;
        // If the recipes have errors, eb has most likely stopped at one of those errors.
        if (!answer.fault.isEmpty() && m_resolution.solvable())
            findings.fault = {"eb-differs",
                              "The host's eb cannot read this stack: " + answer.fault};
        if (answer.hooked != site.hooked) {
            site.hooked = answer.hooked;
            findings.revisedFacts = loader.context().host.ofEcosystems;
            findings.revisedFacts->set(site);
        }
        return findings;
    }

    Result<Work> work(const HostSettings& host, HostAgent& agent, Job::Extent extent,
                      std::stop_token stop) const override {
        const Reader::Question question;
        EasyconfigLoader loader = loaderOfGraph(stop);
        const SiteEasyBuild& site = siteOf(loader.context().host);
        Work result{m_resolution.graph, jobsOn(host, extent, stop)};
        if (extent == Job::Extent::Whole)
            result.sharedFiles = sharedRecipesFor(result.jobs, result.graph, loader);
        result.hostProblems =
            faultsOfSite(site) + CAIRN_TRY(softwareLackedBy(host.name, agent, m_leftToHost));
        if (site.dryRuns)
            adoptModuleNames(site.dryRuns->known(), *loader.context().source, result.graph,
                             result.jobs);
        return result;
    }

private:
    QList<StackRoot> readRoots(QList<StackEntry>& entries, const EasyconfigLoader& loader) {
        QList<StackRoot> roots;
        for (const RecipeFile& target : targets()) {
            if (!isEasystack(target)) {
                roots.append({target});
                entries.append({target.name(), {}, target});
                continue;
            }
            const Easystack stack = readEasystack(target, loader);
            m_resolution.problems += stack.problems;
            m_resolution.revisions.insert(stack.revisions);
            roots += stack.roots();
            entries += stack.entries;
        }
        return roots;
    }

    void resolve(const QList<StackRoot>& roots, EasyconfigLoader& loader) {
        const SiteEasyBuild& site = siteOf(loader.context().host);
        Problems& problems = m_resolution.problems;
        const QHash<QString, QStringList> filters = filtersOf(roots);
        Closure closure = Closure::of(mapped(roots, &StackRoot::file), loader, filters);
        problems += closure.problems + conflictsIn(closure, loader);
        addUpgradeCommands(problems, targets().first());
        problems += styleProblems(closure, loader);
        if (site.isHierarchical())
            problems += applyHierarchicalNames(closure, loader);
        for (const RecipeFile& stack : filtered(targets(), isEasystack)) {
            if (stack.isOnDisk())
                problems += copiesPassedOver(stack, closure.graph, *loader.context().source);
            if (!filters.isEmpty())
                noteFiltersOf(stack, closure.graph, loader);
        }
        m_options = optionsOfNodes(roots, closure.graph);
        m_resolution.graph = closure.graph;
        if (site.tool.isManaged())
            m_resolution.tool = site.tool;
        m_resolution.finish(targets());
    }

    void noteFiltersOf(const RecipeFile& stack, const Graph& graph,
                       const EasyconfigLoader& loader) {
        if (const auto file = parseEditable(stack, loader)) {
            m_resolution.problems += filtersPassedOver(*file, graph);
            m_leftToHost.insert(filtersIn(*file));
        }
    }

    EasyconfigLoader loaderOfGraph(const std::stop_token& stop) const {
        EasyconfigLoader loader(*m_reader, contextWith(stop), m_recent.get());
        loader.searchCommitsOf(recipeFilesOf(m_resolution.graph));
        return loader;
    }

    /// The nodes are taken in stretches, so that a large graph uses every core and little memory.
    QList<Job> jobsOn(const HostSettings& host, Job::Extent extent,
                      const std::stop_token& stop) const {
        const qsizetype count = m_resolution.graph.nodes.size();
        std::vector<QList<Job>> stretches((count + nodesInStretch - 1) / nodesInStretch);
        const EasyconfigLoader blank = loaderOfGraph(stop);
        // The pool sizes its threads by the number of recipes, so it is given each node.
        WorkerPool::share(count, [&](qsizetype first) {
            if (first % nodesInStretch == 0)
                stretches[first / nodesInStretch] =
                    jobsOf(first, std::min(first + nodesInStretch, count), host, extent, blank);
        });
        QList<Job> jobs;
        jobs.reserve(count);
        for (QList<Job>& stretch : stretches)
            jobs += std::exchange(stretch, {});
        return stop.stop_requested() ? QList<Job>() : jobs;
    }

    QList<Job> jobsOf(qsizetype first, qsizetype end, const HostSettings& host, Job::Extent extent,
                      EasyconfigLoader loader) const {
        const Reader::Question question;
        const Graph& graph = m_resolution.graph;
        loader.load(recipeFilesOf(Graph{graph.nodes.sliced(first, end - first)}));
        QList<Job> jobs;
        for (qsizetype i = first; i < end && !loader.context().stop.stop_requested(); ++i) {
            const Node& node = graph.nodes[i];
            if (!node.file || !loader.load(*node.file).isReadable())
                continue;
            jobs.append(
                jobFor(loader.load(*node.file), node, graph, m_options[i], host, extent, loader));
        }
        shareEqualParts(jobs);
        return jobs;
    }

    static constexpr qsizetype nodesInStretch = 64;

    const std::shared_ptr<Reader> m_reader;
    const std::shared_ptr<RecentEasyconfigs> m_recent;
    Resolution m_resolution;
    QList<EbSettings> m_options; ///< For each node.
    QMap<QString, Location> m_leftToHost;
};

} // namespace

bool isEasystack(const RecipeFile& file) {
    return file.path.endsWith(u".yaml", Qt::CaseInsensitive) ||
           file.path.endsWith(u".yml", Qt::CaseInsensitive);
}

SharedAnalysis analyse(const QList<RecipeFile>& targets, const Context& context,
                       const std::shared_ptr<Reader>& reader,
                       const std::shared_ptr<RecentEasyconfigs>& recent) {
    return std::make_shared<EasyconfigAnalysis>(targets, context, reader, recent);
}

} // namespace cairn::easybuild
