#include "core/workspace/hosts.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/easybuild.h"
#include "core/workspace/stack_lock.h"

#include <QStandardPaths>

namespace cairn {

Result<HostSettings> hostNamed(const Configuration& configuration, const QString& name) {
    if (const HostSettings* host = findBy(configuration.hosts(), &HostSettings::name, name))
        return *host;
    if (name.startsWith(u"ssh://") && name != u"ssh://") {
        HostSettings host{.name = name};
        CAIRN_TRY(
            findBy(HostField::all(), &HostField::key, "ssh")->set(host, {name.section("//", 1)}));
        return host;
    }
    const QStringList names = mapped(configuration.hosts(), &HostSettings::name);
    return failure("unknown-host",
                   compose("There is no host named %1.%2", name, didYouMean(name, names)));
}

std::shared_ptr<Host> openHost(const Snapshot& snapshot, HostSettings settings,
                               const QStringList& sourcesHere, const QString& askpass) {
    const HostSettings here{.prefix = cacheFolder(),
                            .sourceFolders = sourcesHere +
                                             QStringList{installedPath("share/cairn/demo/sources")},
                            .eb = "none"};
    // Compute nodes may not see the admin's own folders, so with Slurm sources are copied as well.
    if (settings.isHere() && !settings.usesSlurm())
        settings.sourceFolders =
            here.sourceFolders + settings.sourceFolders + QStringList{here.prefix + "/sources"};
    return std::make_shared<Host>(
        settings, Connection::to(settings, snapshot.python(), askpass),
        std::make_shared<Host>(here, Connection::to(here, snapshot.python(), {})));
}

Result<SiteEasyBuild> easyBuildHere(const Snapshot& snapshot, const HostSettings& local) {
    const bool mayHaveEb = local.eb != u"eb" || !local.setUp.isEmpty() || !local.isHere() ||
                           !QStandardPaths::findExecutable(local.eb).isEmpty();
    if (!mayHaveEb)
        return SiteEasyBuild::declaredIn(local);
    Agent agent(Connection::to(local, snapshot.python(), {}));
    return askAboutEb(agent, local, false);
}

Result<HostSettings> adoptTreeOfEb(Host& host, const HostSettings& stored) {
    const SiteEasyBuild site = CAIRN_TRY(host.profile(true)).facts.easybuild;
    if (!site.present)
        return failure("no-eb", site.fault.isEmpty()
                                    ? "The host has no eb. Load it in a set-up line."
                                    : "The host's eb fails: " + site.fault);
    return site.withTreeOfEb(stored);
}

Result<QList<InstalledModule>> compareInstalled(Host& host, const Snapshot& snapshot) {
    const Catalog& catalog = snapshot.catalog();
    const auto has = [&](const RecipeFile& file, const QByteArray& id) {
        if (catalog.contentId(file) == id)
            return true;
        // eb is sent a recipe without its byte order mark, and keeps that.
        const QByteArray bytes = catalog.read(file).value_or("");
        return catalog.withDraft(file, bytes.mid(byteOrderMarkSize(bytes)))->contentId(file) == id;
    };
    QList<InstalledModule> modules = CAIRN_TRY(listInstalled(host));
    for (InstalledModule& module : modules) {
        for (const auto& [name, id] : module.archived.asKeyValueRange()) {
            QList<RecipeFile> files = catalog.filesNamed(name);
            // Of a recipe, only the first counts. Other software may have a patch of this name.
            if (!files.isEmpty() && snapshot.isRecipe(files.first()))
                files.resize(1);
            if (!files.isEmpty() &&
                std::ranges::none_of(files, [&](const RecipeFile& file) { return has(file, id); }))
                module.changed.append(name);
        }
    }
    return modules;
}

Result<Plan> planOn(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets,
                    Rebuild rebuild) {
    const HostProfile profile = CAIRN_TRY(host.profile());
    HostFacts facts = profile.facts;
    facts.packagesFile = snapshot.facts().packagesFile;
    const Snapshot there = snapshot.withFacts(facts);
    const Pinned pinned = CAIRN_TRY(resolvePinned(there, targets));
    if (!pinned.resolution.solvable())
        return Plan{.host = profile.settings, .problems = pinned.resolution.problems};

    Graph graph = pinned.resolution.graph;
    QList<Job> jobs = pinned.snapshot.jobs(graph, profile.settings);
    if (snapshot.context().stop.stop_requested())
        return failure("cancelled", "The plan was cancelled.");
    Problems problems = pinned.resolution.problems;
    const auto rehearses = [](const Job& job) { return !job.delegation.rehearsal.isEmpty(); };
    if (const Job* job = findBy(jobs, rehearses, true))
        problems += adoptRehearsal(CAIRN_TRY(host.rehearsal(job->delegation, graph)), graph, jobs);
    Plan plan = makePlan(graph, jobs, CAIRN_TRY(survey(host, jobs)), profile.settings, rebuild);
    if (!firstError(plan.problems) && !plan.jobs.isEmpty())
        CAIRN_TRY(locateSources(host, plan));
    plan.problems = problems + plan.problems;
    return plan;
}

} // namespace cairn
