#include "core/spack/build/spack_jobs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/model/last_job.h"
#include "core/spack/build/graph_file.h"
#include "core/spack/build/install_settings.h"
#include "core/spack/build/locations.h"
#include "core/spack/build/module_templates.h"
#include "core/spack/build/pinned_environment.h"
#include "core/spack/build/private_files.h"
#include "core/spack/build/sent_recipes.h"
#include "core/spack/build/spack_lock.h"
#include "core/spack/build/spack_sources.h"
#include "core/yaml/yaml_edit.h"

#include <QCryptographicHash>
#include <QVersionNumber>

namespace cairn::spack {
namespace {

QJsonObject spackStep(const QString& name, const QStringList& arguments) {
    return {{"name", name}, {"arguments", jsonArray(arguments)}};
}

class SpackJobWriter {
public:
    SpackJobWriter(const HandOver& handOver, PackageLoader& loader)
        : m_handOver(handOver),
          m_graph(handOver.stack.graph),
          m_host(handOver.host),
          m_spack(handOver.spack),
          m_locations(Locations::of(handOver.stack, m_host, m_spack, handOver.stores)),
          m_lock(spackLock(m_graph, m_graph.requested)) {
        const auto fileOf = [](const SolvedNode& node) { return node.concrete->package->file; };
        QJsonObject facts = graphFile(m_graph, m_host, {}, loader);
        facts["is_for_spack"] = true;
        m_builds = loader.describeBuilds(facts, mapped(m_graph.nodes, fileOf));
        m_recipes = SentRecipes::of(m_graph, m_builds.modules, loader);
    }

    Work work(Job::Extent extent) const {
        Work work{.graph = m_graph.toGraph(),
                  .sharedFiles = extent == Job::Extent::Whole ? sharedFiles() : Files(),
                  .problems = m_locations.problems,
                  .hostProblems = m_recipes.problems + absenceOfBaseClasses(),
                  .lastJob = lastJob(),
                  .usage = m_locations.usage(m_graph.nodes[m_graph.roots.first()].platform())};
        addWhereabouts(work, m_graph, m_handOver.stores, m_host);
        for (qsizetype i = 0; i < m_graph.nodes.size(); ++i) {
            const SolvedNode& node = m_graph.nodes[i];
            const Store* store = storeHolding(m_handOver.stores, node.hash);
            const bool isCached = work.inCaches.contains(node.id);
            if (!node.external() && (!store || isCached || m_locations.isStore(*store)))
                work.jobs.append(jobFor(i, policyFor(store, isCached), isCached, extent));
        }
        if (extent == Job::Extent::Outline)
            work.lastJob->reduceToOutline();
        return work;
    }

    QString stampPath() const { return m_locations.environment + "/stamp"; }

private:
    /// Spack checks the signature of what it takes from a cache, unless the mirror says otherwise.
    static QStringList policyFor(const Store* store, bool isCached) {
        if (isCached)
            return {"--cache-only"};
        return store ? QStringList{"--overwrite", "--yes-to-all", "--no-cache"} : QStringList();
    }

    bool hasBaseClasses() const {
        return std::ranges::any_of(m_recipes.repos,
                                   [](const auto& repo) { return repo.first == u"builtin"; });
    }

    Problems absenceOfBaseClasses() const {
        if (!m_spack.tool.isManaged() || hasBaseClasses())
            return {};
        return {{"no-base-classes",
                 "Spack takes its base classes from upstream's packages, and this stack does not "
                 "use that repository. So Spack may download it on the host.",
                 {},
                 Severity::Warning,
                 {manualFix("Add upstream's packages…", "cairn repo add spack")}}};
    }

    /// The host's own `builtin` stays in view only if Cairn has none to send.
    QByteArray manifestWith(const QJsonObject& settings) const {
        QByteArray text = lockedEnvironment(m_handOver.stack, settings) +
                          (hasBaseClasses() ? "  repos::\n" : "  repos:\n");
        for (const auto& [name, folder] : m_recipes.repos)
            text +=
                "    " + yaml::scalar(name) + ": " + yaml::scalar("$env/repos/" + folder) + '\n';
        return text;
    }

    QJsonObject settings() const {
        QJsonObject settings = m_locations.settings;
        settings.remove("repos");
        // Spack's index of a whole repository must not be mixed with that of a part of it.
        setAt(settings, {"config", "misc_cache"}, "$env/cache");
        // With no sources to bootstrap from, Spack takes gpg and patchelf from PATH.
        if (m_spack.tool.isManaged())
            settings["bootstrap"] = QJsonObject{{"enable", true}, {"sources:", QJsonArray()}};
        return settings;
    }

    /// The jobs of nodes share an environment that has no views and no modules.
    Files sharedFiles() const {
        QJsonObject forNodes = settings();
        forNodes["view"] = false;
        forNodes.remove("modules");
        forNodes["modules:"] = QJsonObject{{"default", QJsonObject{{"enable", QJsonArray()}}}};
        Files files{{"spack/spack.yaml", manifestWith(forNodes)}, {"spack/spack.lock", m_lock}};
        for (const auto& [path, bytes] : m_recipes.files.asKeyValueRange())
            files["spack/repos/" + path] = bytes;
        const Files closed = privateFiles(m_handOver.stack, m_locations.settings);
        for (const auto& [name, bytes] : closed.asKeyValueRange())
            files["spack/private/" + name] = bytes;
        return files;
    }

    Files filesOfJob(const QString& environment, const QString& hash, QJsonObject task) const {
        task["environment"] = m_locations.environment;
        const QString script = compose(
            "#!/usr/bin/env bash\n%1spack=(%2)\nenvironment=%3\nhash=%4\n%5",
            lineForVariables(m_handOver.stack.environment.site), m_spack.command, environment,
            shellQuoted(hash), QString::fromUtf8(resource("spack/hand_over.sh")));
        return {{"build.sh", script.toUtf8()}, {"spack.json", QJsonDocument(task).toJson()}};
    }

    Job jobFor(qsizetype index, const QStringList& policy, bool isCached,
               Job::Extent extent) const {
        const SolvedNode& node = m_graph.nodes[index];
        Job job{.id = node.id,
                .software = node.name,
                .builder = "spack",
                .fingerprint = node.hash,
                .installFolder = m_locations.store,
                .buildFolder = m_host.buildFolderOf(node.id),
                .access = node.outcome->sitePackages.site().permissionsOf(node.name),
                .checksumFix =
                    manualFix("Get the checksum…",
                              "spack checksum " + shellQuoted(node.name + '@' + node.version)),
                .module = {.name = node.module},
                .build = StoreBuild{m_handOver.reason, m_spack.tool}};
        if (!isPlainWord(node.id) || node.id.contains('/'))
            job.refusals.append({"unsafe-name",
                                 compose("'%1' cannot be the name of a folder.", node.id),
                                 {node.file->id()}});
        const SpackSources sources = isCached ? SpackSources() : sourcesOf(index, job);
        job.sources = sources.sources;
        if (extent == Job::Extent::Outline)
            return job;

        QStringList arguments{"install", "--only-concrete", "--verbose"};
        if (!m_locations.settings["config"]["build_jobs"].isDouble())
            arguments += {"--jobs", QString::number(m_host.scheduler.cores)};
        const QString& tests = m_host.spack.tests;
        if (!isCached && (tests == u"all" || (tests == u"root" && m_graph.roots.contains(index))))
            arguments += {"--test", "root"};
        arguments += policy + QStringList{'/' + node.hash};
        const QJsonArray steps{spackStep(isCached ? "unpack" : "prepare", arguments)};
        job.files = filesOfJob("$PWD/../../spack", node.hash,
                               {{"steps", steps}, {"mirror", sources.places}});
        job.files.insert(scopeOf(job));
        return job;
    }

    SpackSources sourcesOf(qsizetype index, Job& job) const {
        const SolvedNode& node = m_graph.nodes[index];
        if (findBy(node.concrete->flags, &Setting::name, u"dev_path"))
            return {};
        const Result<QJsonObject>& answer = m_builds.answers[index];
        if (answer && !answer->contains("error"))
            return SpackSources::of(node, answer->value("inputs").toObject());
        job.refusals.append(
            {"missing-source",
             compose("Spack will fetch the sources of %1 on the host, because Cairn cannot. %2",
                     node.name,
                     answer ? answer->value("error").toString() : answer.error().message),
             {node.file->id()},
             Severity::Warning});
        return {};
    }

    /// Spack builds in the job's folder, and looks first at the sources that Cairn has put there.
    Files scopeOf(const Job& job) const {
        const QJsonValue given = m_locations.settings["config"];
        QJsonObject config;
        if (given["build_stage"].isUndefined())
            config["build_stage:"] = QJsonArray{job.buildFolder + "/stage"};
        if (given["source_cache"].isUndefined())
            config["source_cache"] = job.buildFolder + "/cache";
        // The plan warns of a source that has no checksum. Spack would ask, and nobody can answer.
        const auto isUnchecked = [](const Source& source) { return source.checksums.isEmpty(); };
        if (!given["checksum"].toBool() && std::ranges::any_of(job.sources, isUnchecked))
            config["checksum"] = false;
        const QJsonObject mirror{{"url", "file://" + job.buildFolder + "/mirror"},
                                 {"binary", false}};
        return {
            {"scope/config.yaml", scopeFile("config", config)},
            {"scope/mirrors.yaml", scopeFile("mirrors", QJsonObject{{"cairn-sources", mirror}})}};
    }

    /// Installing the whole lock marks the roots, registers the externals, and makes the views.
    QJsonArray lastSteps() const {
        QJsonArray steps{spackStep("views", {"install", "--only-concrete", "--verbose"})};
        for (const Locations::ModuleSet& set : m_locations.moduleSets) {
            QStringList arguments{"module", set.kind,  "--name",
                                  set.name, "refresh", "--yes-to-all"};
            if (m_locations.hasOtherStores)
                arguments.append("--upstream-modules");
            steps.append(spackStep(set.kind + " modules", arguments));
        }
        // A node from a cache has no build dependencies here, and an older Spack insists on them.
        const bool canSkip =
            QVersionNumber::fromString(m_spack.tool.version) >= QVersionNumber(1, 2);
        for (const QString& mirror : m_locations.pushes)
            steps.append(
                spackStep("push to " + mirror,
                          {"buildcache", "push", "--update-index",
                           canSkip ? "--allow-missing" : "--without-build-dependencies", mirror}));
        return steps;
    }

    Job lastJob() const {
        const QString folder = shellQuoted(m_locations.environment);
        const QByteArray manifest = manifestWith(settings());
        const QByteArray launcher =
            compose("#!/usr/bin/env bash\n# Spack, in the environment of this stack.\n"
                    "spack=(%1)\nexec \"${spack[@]}\" --env-dir %2 \"$@\"\n",
                    m_spack.command, folder)
                .toUtf8();
        QJsonObject task{{"steps", lastSteps()}};
        const QByteArray templates = stampOfTemplates(m_handOver.stack.environment.site);
        const QString stamp =
            QCryptographicHash::hash(manifest + m_lock + launcher + jsonLine(task) + templates,
                                     QCryptographicHash::Sha256)
                .toHex();
        task["stamp"] = stamp;
        Job job{.id = lastJobId,
                .software = lastJobId,
                .builder = "spack",
                .fingerprint = stamp,
                .installFolder = m_locations.environment,
                .files = filesOfJob(folder, {}, task),
                .module = {.name = "views and modules"},
                .build = StoreBuild{m_handOver.reason, m_spack.tool}};
        job.files.insert({{"spack.yaml", manifest},
                          {"spack", launcher},
                          {"store", m_locations.store.toUtf8() + '\n'},
                          {"scope/config.yaml", scopeFile("config", QJsonObject())}});
        return job;
    }

    const HandOver& m_handOver;
    const SolvedGraph& m_graph;
    const HostSettings& m_host;
    const HostSpack& m_spack;
    const Locations m_locations;
    const QByteArray m_lock;
    PackageReader::Builds m_builds;
    SentRecipes m_recipes;
};

} // namespace

Result<Work> spackWork(const HandOver& handOver, Job::Extent extent, HostAgent& agent,
                       PackageLoader& loader) {
    const SpackJobWriter writer(handOver, loader);
    Work work = writer.work(extent);
    if (handOver.spack.fault)
        work.hostProblems.prepend(*handOver.spack.fault);
    work.problems += CAIRN_TRY(absentTemplates(handOver.stack.environment.site, agent));

    const QString& stamp = work.lastJob->fingerprint;
    // The plan reports a prefix that cannot be read.
    const QJsonObject left =
        agent.ask("read", {{"path", writer.stampPath()}, {"offset", 0}, {"size", stamp.size()}})
            .value_or(QJsonObject());
    // Only Spack knows whether the folder of a package in development has changed.
    const auto isInDevelopment = [](const SolvedNode& node) {
        return findBy(node.concrete->flags, &Setting::name, u"dev_path") != nullptr;
    };
    work.isLastJobDue =
        left["bytes"].toString() != QString::fromLatin1(stamp.toLatin1().toBase64()) ||
        std::ranges::any_of(handOver.stack.graph.nodes, isInDevelopment);
    return work;
}

} // namespace cairn::spack
