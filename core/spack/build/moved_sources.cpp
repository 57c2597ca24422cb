#include "core/spack/build/moved_sources.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/solve/found_commits.h"

namespace cairn::spack {
namespace {

bool mayHaveMoved(const SolvedNode& node, const InstallRecord& install) {
    constexpr qsizetype commitSize = 40;
    const ConcreteNode& concrete = *node.concrete;
    return !concrete.prebuilt && install.fingerprint != concrete.recipe &&
           !concrete.record["parameters"].toObject().contains(u"commit") &&
           mapped(install.sources, &QString::size).contains(commitSize);
}

/// Returns nothing for a repository on the network, or one that the host cannot read. The plan then
/// shows the install as out of date.
QString commitOnHost(const QJsonValue& git, HostAgent& agent) {
    const QString url = git["url"].toString();
    if (!url.startsWith('/') && !url.startsWith(u"file://"))
        return {};
    const auto answer = agent.ask("resolve_revisions", {{"repositories", QJsonArray{git}}});
    return answer ? stringsOf(answer->value("commits")).value(0) : QString();
}

} // namespace

std::optional<EcosystemFacts> findMovedSources(const SolvedGraph& graph, const HostSettings& host,
                                               HostAgent& agent,
                                               const QList<InstallRecord>& installs,
                                               PackageLoader& loader) {
    EcosystemFacts facts = loader.context().host.ofEcosystems;
    FoundCommits commits = facts.get<FoundCommits>();
    QMap<qsizetype, const InstallRecord*> doubtful;
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        const InstallRecord* install = findBy(installs, &InstallRecord::id, graph.nodes[i].id);
        if (install && mayHaveMoved(graph.nodes[i], *install))
            doubtful.insert(i, install);
    }
    if (doubtful.isEmpty() || commits.isClosed)
        return std::nullopt;
    const auto fileOf = [](const SolvedNode& node) { return node.concrete->package->file; };
    const PackageReader::Builds builds =
        loader.describeBuilds(graphFile(graph, host, {}, loader), mapped(graph.nodes, fileOf));
    for (const auto& [i, install] : doubtful.asKeyValueRange()) {
        const QJsonObject build = builds.answers[i].value_or(QJsonObject());
        const QString commit = commitOnHost(build["inputs"]["code"]["git"], agent);
        if (!commit.isEmpty() && install->sources.key(commit).isEmpty())
            commits.byRecipe[{graph.nodes[i].concrete->recipe, graph.nodes[i].version}] = commit;
    }
    if (commits.byRecipe == facts.get<FoundCommits>().byRecipe)
        return std::nullopt;
    facts.set(commits);
    return facts;
}

} // namespace cairn::spack
