#include "core/spack/build/native_jobs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/spack/build/downloads.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/solve/patches.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cairn::spack {
namespace {

QString hexSha256(const QByteArray& bytes) {
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
}

/// Empty unless the node is built from a folder of the host, as `develop` asks.
QString sourceFolderOf(const SolvedNode& node) {
    const Setting* folder = findBy(node.concrete->flags, &Setting::name, u"dev_path");
    return folder ? folder->values.join(',') : QString();
}

/// Job::scripts takes a list of globs with commas between them.
QString globForAllIn(QString folder) {
    static const QRegularExpression special(R"(([*?[]))");
    return folder.replace(special, R"([\1])").replace(',', '?') + "/**";
}

/// An attribute may hold a password, so the record gets only a digest of the attributes.
QString digestOfAttributes(const QJsonObject& attributes) {
    return attributes.isEmpty() ? QString() : shortHash(hexSha256(jsonLine(attributes)));
}

/// Where compilers are not packages, the host's compiler is in no hash.
Settings settingsOf(const SolvedNode& node) {
    const External* compiler = node.outcome->sitePackages.hostCompiler();
    if (!compiler)
        return {};
    return {{"The compiler", compose("%1@%2 in %3", compiler->spec.name,
                                     compiler->spec.versions.single()->text(), compiler->prefix)},
            {"The digest of the compiler's extra_attributes",
             digestOfAttributes(compiler->attributes)}};
}

Settings influencesOf(const SolvedNode& node, const Access& access) {
    const QStringList permissions{access.read, access.write, access.group};
    return {{"permissions", permissions.join(' ').simplified()},
            {"The digest of package_attributes", digestOfAttributes(packageAttributesOf(node))}};
}

/// The node's record says which patches apply, and in what order, since its hash covers them.
QJsonArray patchesInOrder(const QList<QJsonObject>& offered, const SolvedNode& node, Job& job) {
    QJsonArray ordered;
    const auto sha256Of = [](const QJsonObject& patch) { return patch["sha256"].toString(); };
    for (const QString& sha256 : stringsOf(node.concrete->record["patches"])) {
        if (const QJsonObject* patch = findBy(offered, sha256Of, sha256))
            ordered.append(*patch);
        else
            job.refusals.append(
                {"missing-patch",
                 compose("%1 was solved with a patch that the packages no longer have. Its SHA-256 "
                         "is %2. Bring the patch back, or solve again.",
                         node.module, sha256),
                 {node.file->id()}});
    }
    return ordered;
}

class JobWriter {
public:
    JobWriter(const SolvedGraph& graph, const HostSettings& host, const Borrowed& borrowed,
              Job::Extent extent, PackageLoader& loader)
        : m_graph(graph), m_host(host), m_borrowed(borrowed), m_extent(extent), m_loader(loader) {
        const QJsonObject facts = graphFile(graph, host, borrowed, loader);
        const auto fileOf = [](const SolvedNode& node) { return node.concrete->package->file; };
        m_builds = loader.describeBuilds(facts, mapped(graph.nodes, fileOf));
        if (extent == Job::Extent::Outline)
            return;
        m_shared = runtimeFiles(facts, m_builds.modules, loader);
        m_shared["specs.json"] = jsonLine(specsFile(graph, borrowed));
    }

    const Files& sharedFiles() const { return m_shared; }

    Job jobFor(qsizetype index) const {
        const SolvedNode& node = m_graph.nodes[index];
        const RecipeSource& source = *m_loader.context().source;
        const Access access = node.outcome->sitePackages.site().permissionsOf(node.name);
        Job job{.id = node.id,
                .software = node.name,
                .builder = toJson(node.variants.value("build_system")).toString("generic"),
                .fingerprint = node.concrete->recipe,
                .commit = source.commitOf(*node.file),
                .installFolder = installFolderOf(node, m_host),
                .buildFolder = m_host.buildFolderOf(node.id),
                .access = access,
                .settings = settingsOf(node),
                .influences = influencesOf(node, access),
                .checksumFix =
                    manualFix("Get the checksum…",
                              "spack checksum " + shellQuoted(node.name + '@' + node.version)),
                .module = moduleFileOf(node),
                .build = PackageBuild{configurationOf(node)}};
        if (const QString folder = sourceFolderOf(node); !folder.isEmpty())
            job.scripts["sources"] = globForAllIn(folder);
        checkNode(node, job);
        if (const Result<QJsonObject>& answer = m_builds.answers[index]; !answer)
            job.refusals.append(withLocation(node.file->id(), answer.error()));
        else if (answer->contains("error"))
            job.refusals.append({"evaluation", answer->value("error").toString(),
                                 placeOf(answer->value("place"), node)});
        else
            adopt(*answer, node, job);
        if (m_extent == Job::Extent::Outline)
            job.reduceToOutline();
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
        QSet<QString> seen;
        addLoads(node, module.loads, seen);
        module.loads.removeDuplicates();
        return module;
    }

    /// An install of another store has no module here, so what it needs is loaded in its place.
    void addLoads(const SolvedNode& node, QStringList& loads, QSet<QString>& seen) const {
        for (const Edge& edge : filtered(node.edges, &Edge::isForRunning)) {
            const SolvedNode& need = m_graph.nodes[edge.to];
            if (seen.contains(need.hash))
                continue;
            seen.insert(need.hash);
            if (m_borrowed.contains(need.hash))
                addLoads(need, loads, seen);
            else if (need.isBuilt())
                loads.append(need.module);
            else if (const External* external = need.external())
                loads += external->modules;
        }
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
        for (const Edge& edge : node.edges) {
            const SolvedNode& need = m_graph.nodes[edge.to];
            if (need.external() && need.external()->prefix.isEmpty())
                job.refusals.append(lackOfPrefix(need.name, *need.external()));
        }
    }

    static Problem lackOfPrefix(const QString& name, const External& external) {
        const QString cause =
            external.modules.isEmpty()
                ? compose("The external %1 has no prefix.", name)
                : compose("The host has no module %1 that names the prefix of the external %2.",
                          external.modules.last(), name);
        return {"bad-setting", cause + " Give it a prefix in packages.yaml.", external.location};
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
        const auto offered = mapped(inputs["patches"].toArray(), [&](const QJsonValue& patch) {
            return withFileSent(patch.toObject(), node, job);
        });
        inputs["patches"] = patchesInOrder(offered, node, job);
        const QJsonArray all = QJsonArray{inputs["code"]} + inputs["resources"] + inputs["patches"];
        for (const QJsonValue group : all) {
            const QJsonArray downloads = group.isArray() ? group.toArray() : QJsonArray{group};
            for (const QJsonValue one : downloads)
                addDownload(one.toObject(), node, job);
        }
        inputs["hash"] = node.hash;
        if (m_extent == Job::Extent::Whole)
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
        if (!bytes) {
            job.refusals.append(bytes.error());
            return patch;
        }
        job.files[path] = *bytes;
        patch["sha256"] = hexSha256(*bytes);
        return patch;
    }

    const SolvedGraph& m_graph;
    const HostSettings& m_host;
    const Borrowed& m_borrowed;
    const Job::Extent m_extent;
    PackageLoader& m_loader;
    PackageReader::Builds m_builds;
    Files m_shared;
};

/// Refuses installs inside one of Spack's own stores.
Result<Problems> faultsOfStore(const HostSettings& host, HostAgent& agent) {
    const QJsonObject answer =
        CAIRN_TRY(agent.ask("spack_store_around", {{"start", installRootOf(host)}}));
    const QString store = answer["folder"].toString();
    if (store.isEmpty())
        return Problems();
    return Problems{
        {"spack-store",
         compose("%1 is Spack's, whose database would not know these installs. Choose "
                 "another prefix, or set spack for the host, to have that install them.",
                 store)}};
}

Result<> checkSourceFolder(const SolvedNode& node, Job& job, HostAgent& agent) {
    const QString folder = sourceFolderOf(node);
    if (folder.isEmpty())
        return {};
    const QJsonObject answer = CAIRN_TRY(agent.ask("is_folder", {{"path", folder}}));
    if (!folder.startsWith('/') || !answer["is_folder"].toBool())
        job.refusals.append(
            {"missing-source",
             compose("The dev_path of %1 is %2. Give the absolute path of a folder on the host.",
                     node.name, folder)});
    return {};
}

/// A node that is in Cairn's own tree is not borrowed, so that it can be checked and rebuilt.
Borrowed borrowedFrom(const Stores& stores, const SolvedGraph& graph, const HostSettings& host) {
    Borrowed borrowed;
    for (const SolvedNode& node : graph.nodes) {
        const Store* store = node.isBuilt() ? storeHolding(stores, node.hash) : nullptr;
        if (!store || store->kind == Store::Kind::Cache || !node.formerFolder.isEmpty())
            continue;
        const QString prefix = store->prefixes[node.hash];
        if (store->kind != Store::Kind::Cairn || prefix != installFolderOf(node, host))
            borrowed.insert(node.hash, prefix);
    }
    return borrowed;
}

} // namespace

Result<Work> nativeWork(const SolvedGraph& graph, const HostSettings& host, Job::Extent extent,
                        HostAgent& agent, PackageLoader& loader, const Stores& stores) {
    const Borrowed borrowed = borrowedFrom(stores, graph, host);
    const JobWriter writer(graph, host, borrowed, extent, loader);
    Work work{.graph = graph.toGraph()};
    work.sharedFiles = writer.sharedFiles();
    addWhereabouts(work, graph, stores, host);
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        const SolvedNode& node = graph.nodes[i];
        if (!node.isBuilt() || borrowed.contains(node.hash))
            continue;
        work.installedElsewhere.remove(node.id);
        work.jobs.append(writer.jobFor(i));
        CAIRN_TRY(checkSourceFolder(node, work.jobs.last(), agent));
    }
    if (!work.jobs.isEmpty())
        work.hostProblems += CAIRN_TRY(faultsOfStore(host, agent));
    return work;
}

} // namespace cairn::spack
