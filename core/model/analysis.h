#pragma once

#include "core/model/context.h"
#include "core/model/host_agent.h"
#include "core/model/host_settings.h"
#include "core/model/job.h"
#include "core/model/option.h"
#include "core/model/resolution.h"

namespace cairn {

/// All that a host would have to do to install a graph, whatever it has installed already.
struct Work {
    Graph graph;           ///< Its modules have the names that they will have on the host.
    QList<Job> jobs;       ///< One for each node that can be built.
    Files sharedFiles;     ///< These go into the run's own folder, for all of its jobs.
    Problems problems;     ///< These hold whether or not any job has to run.
    Problems hostProblems; ///< These hold only if a job has to run.

    /// For each node that a store has, by id: a sentence that says where it is. Such a node needs a
    /// job only if it can be rebuilt.
    QHash<QString, QString> installedElsewhere;
    QHash<QString, QString> inCaches; ///< The name of a build cache that has a node, by id.

    /// This job belongs to no node. It follows all the others, and makes views and modules.
    std::optional<Job> lastJob;
    bool isLastJobDue = false; ///< It has to run even if no other job does.
    QString usage; ///< The command that brings the installs into view, if it is not the usual one.
};

/// What a host has said about one graph.
struct HostFindings {
    /// If these facts are set, they give another graph, so the targets must be analysed again.
    std::optional<EcosystemFacts> revisedFacts;

    /// Why the host's own tool cannot read the recipes, if it cannot.
    std::optional<Problem> fault;
};

/// Some targets, resolved once against one Context. The graph, the forms and the plan all come
/// from that one answer. An analysis is immutable and thread-safe. Its calls block, and each call
/// has a stop token of its own, because an analysis outlives the work that made it.
class Analysis {
public:
    Analysis(QList<RecipeFile> targets, Context context)
        : m_targets(std::move(targets)), m_context(std::move(context)) {}
    virtual ~Analysis() = default;
    Q_DISABLE_COPY_MOVE(Analysis)

    const QList<RecipeFile>& targets() const { return m_targets; }
    Context contextWith(std::stop_token stop) const {
        return {m_context.source, m_context.host, std::move(stop)};
    }

    /// The fixes of its problems are candidates, which have not been tried yet.
    virtual const Resolution& resolution() const = 0;

    /// The options of one recipe, as that recipe stands in this graph. For the stack itself, they
    /// are the choices for the whole stack.
    virtual Result<Form> form(const RecipeFile& recipe, std::stop_token stop) const = 0;

    /// Where one node asks for another. The node `from` must have a recipe.
    virtual Location declarationOf(const Node& from, const Node& to,
                                   std::stop_token stop) const = 0;

    /// A stack file that leads the ecosystem's own tool to this very graph.
    virtual Result<QByteArray> pinnedStack() const = 0;

    /// Job::fingerprint for each node that has a job, by the node's id.
    virtual QHash<QString, QString> fingerprints(std::stop_token stop) const = 0;

    /// Asks the host's own tool, if that tool may see the graph otherwise than Cairn does.
    virtual Result<HostFindings> consultHost(const HostSettings& host, HostAgent& agent,
                                             std::stop_token stop) const = 0;

    /// Call consultHost() first. If the graph has errors, the jobs are those that can be made all
    /// the same, and they serve only to find what else stands in the way. Outlines come with no
    /// shared files.
    virtual Result<Work> work(const HostSettings& host, HostAgent& agent, Job::Extent extent,
                              std::stop_token stop) const = 0;

private:
    const QList<RecipeFile> m_targets;
    const Context m_context;
};

using SharedAnalysis = std::shared_ptr<const Analysis>;

} // namespace cairn
