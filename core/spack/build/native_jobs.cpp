#include "core/spack/build/native_jobs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/spack/build/downloads.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/solve/recipe_digest.h"

namespace cairn::spack {
namespace {

class JobWriter {
public:
    JobWriter(const SolvedGraph& graph, const HostSettings& host, PackageLoader& loader)
        : m_graph(graph), m_host(host), m_loader(loader) {
        const QJsonObject facts = graphFile(graph, host, loader);
        const auto fileOf = [](const SolvedNode& node) { return node.concrete->package->file; };
        m_builds = loader.describeBuilds(facts, mapped(graph.nodes, fileOf));
        m_shared = runtimeFiles(facts, m_builds.modules, loader);
    }

    const Files& sharedFiles() const { return m_shared; }

    Job jobFor(qsizetype index) const {
        const SolvedNode& node = m_graph.nodes[index];
        const RecipeSource& source = *m_loader.context().source;
        const Access access = node.outcome->sitePackages.site().permissionsOf(node.name);
        const QStringList permissions{access.read, access.write, access.group};
        Job job{.id = node.id,
                .software = node.name,
                .builder = toJson(node.variants.value("build_system")).toString("generic"),
                .fingerprint = node.concrete->recipe,
                .commit = source.commitOf(*node.file),
                .installFolder = installFolderOf(node, m_host),
                .buildFolder = m_host.buildFolderOf(node.id),
                .access = access,
                .influences = {{"permissions", permissions.join(' ').simplified()}},
                .checksumFix =
                    manualFix("Get the checksum…",
                              "spack checksum " + shellQuoted(node.name + '@' + node.version)),
                .module = moduleFileOf(node),
                .build = PackageBuild{configurationOf(node)}};
        checkNode(node, job);
        if (const Result<QJsonObject>& answer = m_builds.answers[index]; !answer)
            job.refusals.append(withLocation(node.file->id(), answer.error()));
        else if (answer->contains("error"))
            job.refusals.append({"evaluation", answer->value("error").toString(),
                                 placeOf(answer->value("place"), node)});
        else
            adopt(*answer, node, job);
        return job;
    }

private:
    ModuleFile moduleFileOf(const SolvedNode& node) const {
        const QString spec = node.name + ' ' + node.choices().join(' ');
        ModuleFile module{.name = node.module,
                          .category = "all",
                          .help = spec,
                          .whatis = {"Spec: " + spec},
                          .conflicts = {node.name}};
        for (const Edge& edge : filtered(node.edges, &Edge::isForRunning)) {
            const SolvedNode& need = m_graph.nodes[edge.to];
            if (need.isBuilt())
                module.loads.append(need.module);
            else if (const External* external = need.external())
                module.loads += external->modules;
        }
        return module;
    }

    BuildConfiguration configurationOf(const SolvedNode& node) const {
        BuildConfiguration configuration{node.name, node.choices()};
        for (const Edge& edge : node.edges) {
            if (const SolvedNode& need = m_graph.nodes[edge.to]; need.name != replacedPackage)
                configuration.needs[need.name] = need.module;
        }
        return configuration;
    }

    void checkNode(const SolvedNode& node, Job& job) const {
        const auto refuse = [&](const QString& code, const QString& message) {
            job.refusals.append({code, message, {node.file->id()}});
        };
        if (!isPlainWord(node.id) || node.id.contains('/'))
            refuse("unsafe-name", compose("'%1' cannot be the name of a folder.", node.id));
        if (findBy(node.concrete->flags, &Setting::name, u"dev_path"))
            refuse("unsupported", "Cairn does not build from a dev_path. Have the host's Spack do "
                                  "that, or make a version of a commit.");
        for (const Edge& edge : node.edges) {
            const SolvedNode& need = m_graph.nodes[edge.to];
            if (need.state == Node::State::External && installFolderOf(need, m_host).isEmpty())
                job.refusals.append(
                    {"bad-setting",
                     compose("The external %1 has no prefix. Give it one in packages.yaml.",
                             need.name)});
        }
    }

    /// The name of a module, and a line.
    Location placeOf(const QJsonValue& place, const SolvedNode& node) const {
        const auto file = m_builds.modules.value(place[0].toString()).file;
        return m_loader.withSpan({file.value_or(*node.file).id(), {}, place[1].toInt(), 1});
    }

    void adopt(const QJsonObject& answer, const SolvedNode& node, Job& job) const {
        if (!answer["has_builder"].toBool())
            job.refusals.append(
                {"unsupported",
                 compose("Cairn's own base classes do not build with %1. Add upstream's packages "
                         "as a repository, for theirs.",
                         job.builder),
                 {node.file->id()}});
        for (const QJsonValue use : answer["lacking"].toArray())
            job.refusals.append(
                {"lacking-api",
                 compose("Cairn has no %1, so the build of %2 fails if it gets to this line.",
                         use[2].toString(), node.name),
                 placeOf(use, node), Severity::Warning});

        QJsonObject inputs = answer["inputs"].toObject();
        inputs["patches"] = jsonArray(inputs["patches"].toArray(), [&](const QJsonValue& patch) {
            return withFileSent(patch.toObject(), node, job);
        });
        const QJsonArray all = QJsonArray{inputs["code"]} + inputs["resources"] + inputs["patches"];
        for (const QJsonValue group : all) {
            const QJsonArray downloads = group.isArray() ? group.toArray() : QJsonArray{group};
            for (const QJsonValue one : downloads)
                addDownload(one.toObject(), node, job);
        }
        inputs["hash"] = node.hash;
        job.files["inputs.json"] = QJsonDocument(inputs).toJson();
    }

    static void addDownload(const QJsonObject& download, const SolvedNode& node, Job& job) {
        if (!download.contains("name"))
            return;
        const Source source = sourceFor(download, node);
        if (source.name.contains('/') || source.name.startsWith('.'))
            job.refusals.append({"unsafe-name",
                                 compose("'%1' cannot be the name of a file.", source.name),
                                 {node.file->id()}});
        job.sources.append(source);
    }

    QJsonObject withFileSent(QJsonObject patch, const SolvedNode& node, Job& job) const {
        const QString name = patch["file"].toString();
        if (name.isEmpty())
            return patch;
        const RecipeSource& source = *m_loader.context().source;
        const auto beside = mapped(stringsOf(patch.take("beside")), [&](const QString& module) {
            return m_builds.modules.value(module).file.value_or(*node.file);
        });
        const auto file = patchFile(name, beside, source);
        const Result<QByteArray> bytes =
            file ? source.read(*file)
                 : failure("missing-patch", compose("There is no %1 beside the package.", name),
                           {beside.first().id()});
        if (file && source.commitOfAll(*node.file, {*file}).isEmpty())
            job.commit.clear();
        const QString path = compose("patches/%1-%2", job.files.size(), name.section('/', -1));
        patch["file"] = path;
        if (bytes)
            job.files[path] = *bytes;
        else
            job.refusals.append(bytes.error());
        return patch;
    }

    const SolvedGraph& m_graph;
    const HostSettings& m_host;
    PackageLoader& m_loader;
    PackageReader::Builds m_builds;
    Files m_shared;
};

/// Refuses installs inside one of Spack's own stores.
Result<Problems> faultsOfStore(const Job& job, HostAgent& agent) {
    const QJsonObject request{{"name", ".spack-db"},
                              {"start", job.installFolder.section('/', 0, -2)}};
    const QString store =
        CAIRN_TRY(agent.ask("folder_holding", request)).value("folder").toString();
    if (store.isEmpty())
        return Problems();
    return Problems{
        {"spack-store",
         compose("%1 is Spack's, whose database would not know these installs. Choose "
                 "another prefix, or set spack for the host, to have that install them.",
                 store)}};
}

} // namespace

Result<Work> nativeWork(const SolvedGraph& graph, const HostSettings& host, HostAgent& agent,
                        PackageLoader& loader) {
    const JobWriter writer(graph, host, loader);
    Work work{.graph = graph.toGraph()};
    work.sharedFiles = writer.sharedFiles();
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        if (graph.nodes[i].isBuilt())
            work.jobs.append(writer.jobFor(i));
    }
    if (!work.jobs.isEmpty())
        work.hostProblems += CAIRN_TRY(faultsOfStore(work.jobs.first(), agent));
    return work;
}

} // namespace cairn::spack
