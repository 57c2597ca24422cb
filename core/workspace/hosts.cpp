#include "core/workspace/hosts.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/stack_lock.h"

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
    const HostSettings here{
        .prefix = cacheFolder(),
        .sourceFolders = sourcesHere + QStringList{installedPath("share/cairn/demo/sources")}};
    // Compute nodes may not see the admin's own folders, so with Slurm sources are copied as well.
    if (settings.isHere() && !settings.usesSlurm())
        settings.sourceFolders =
            here.sourceFolders + settings.sourceFolders + QStringList{here.prefix + "/sources"};
    return std::make_shared<Host>(
        settings, Connection::to(settings, snapshot.python(), askpass),
        std::make_shared<Host>(here, Connection::to(here, snapshot.python(), {})));
}

Result<Plan> planOn(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets,
                    Rebuild rebuild) {
    const HostProfile profile = CAIRN_TRY(host.profile());
    const Snapshot there = snapshot.withFacts(profile.facts);
    const Pinned pinned = CAIRN_TRY(resolvePinned(there, targets));
    if (!pinned.resolution.solvable())
        return Plan{.host = profile.settings, .problems = pinned.resolution.problems};

    const Graph& graph = pinned.resolution.graph;
    const QList<Job> jobs = pinned.snapshot.jobs(graph, profile.settings);
    Plan plan = makePlan(graph, jobs, CAIRN_TRY(survey(host, jobs)), profile.settings, rebuild);
    if (!firstError(plan.problems) && !plan.jobs.isEmpty())
        CAIRN_TRY(locateSources(host, plan));
    plan.problems = pinned.resolution.problems + plan.problems;
    return plan;
}

} // namespace cairn
