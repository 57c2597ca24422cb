#include "core/workspace/queries/planning.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/installs.h"
#include "core/host/survey.h"
#include "core/host/transfer.h"
#include "core/plan/changes.h"
#include "core/workspace/queries/hosts.h"

#include <ranges>

namespace cairn {

namespace {

/// Each round follows the dependencies that hooks have added in the round before.
constexpr int mostDryRuns = 50;

/// The snapshot, with the host's modules in the place of any that it knew.
Snapshot withModulesOf(Host& host, const Snapshot& snapshot) {
    HostFacts facts = snapshot.facts();
    facts.installed = modulesOn([held = host.shared_from_this()] { return held; });
    return snapshot.withFacts(facts);
}

/// The work has the problems of the resolution too.
Result<Work> workOn(Host& host, const ResolvedOnHost& resolved, Job::Extent extent) {
    const std::stop_token stop = resolved.pinned.snapshot.context().stop;
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    Work work = CAIRN_TRY(resolved.pinned.analysis->work(settings, host.agent(), extent, stop));
    if (stop.stop_requested())
        return failure("cancelled", "The plan was cancelled.");
    if (resolved.fault)
        work.problems.append(*resolved.fault);
    work.problems = resolved.pinned.resolution.problems + work.problems;
    return work;
}

/// A source with no checksum has to be read, which is of no use for what another tool installed.
Result<> identifySourcesOf(Work& work, Host& host, const Inventory& inventory, Rebuild rebuild,
                           const RebuildReasons& named) {
    QList<Job*> jobs;
    for (Job& job : work.jobs) {
        if (rebuild == Rebuild::TargetsAndOutOfDate || named.contains(job.module.name) ||
            inventory.installs[job.id].state != Install::State::Foreign)
            jobs.append(&job);
    }
    return identifySources(host, jobs);
}

Problems uncheckedDownloadsOf(const Plan& plan) {
    Problems problems;
    for (const PlannedJob& planned : plan.jobs) {
        const QList<Source> unchecked = sourcesOutside({&planned.job}, [](const Source& source) {
            return source.isUncheckedDownload() && !source.isOptional;
        });
        if (unchecked.isEmpty())
            continue;
        const QString others =
            unchecked.size() == 1
                ? QString()
                : compose(" So it is with %1.", counted(unchecked.size() - 1, "other source"));
        problems.append(
            {"no-checksum",
             compose("%1 has no checksum, so any file will do.%2", unchecked.first().name, others),
             {unchecked.first().recipe},
             Severity::Warning,
             {planned.job.checksumFix}});
    }
    return problems;
}

/// A lock's own build must not succeed while the tree has other software in the place of a node.
Result<Problems> installsOtherThanPinned(const Plan& plan, const Inventory& inventory, Host& host,
                                         const Pinned& pinned) {
    Problems problems;
    const auto report = [&](const PlannedNode& node, const QString& reason) {
        problems.append({"lock-differs",
                         compose("The %1 that is installed is not the one in the lock. %2",
                                 node.module, reason),
                         pinned.lock});
    };
    const auto isForeign = [&](const PlannedNode& node) {
        return !node.runs() && inventory.installs[node.id].state == Install::State::Foreign;
    };
    const QList<InstalledModule> compared = std::ranges::any_of(plan.nodes, isForeign)
                                                ? CAIRN_TRY(compareInstalled(host, pinned.snapshot))
                                                : QList<InstalledModule>();
    for (const PlannedNode& node : plan.nodes) {
        const InstalledModule* module =
            isForeign(node) ? findBy(compared, &InstalledModule::module, node.module) : nullptr;
        if (node.isOtherSoftware)
            report(node, node.reason + " Rebuild it.");
        else if (module && !module->changed.isEmpty())
            report(node, compose("Another tool built it from another %1. Rebuild it by name.",
                                 module->changed.first()));
    }
    return problems;
}

/// Warns of the installs outside the plan that load a module which becomes other software.
Result<Problems> installsLeftBehind(const Plan& plan, Host& host) {
    constexpr qsizetype mostNamed = 6;
    QSet<QString> changingIds;
    QSet<QString> changing;
    for (const PlannedJob& planned : plan.jobs) {
        const bool loadsChanging =
            std::any_of(planned.record.builtWith.keyBegin(), planned.record.builtWith.keyEnd(),
                        [&](const QString& id) { return changingIds.contains(id); });
        if (planned.rebuild && !planned.replaces.id.isEmpty() &&
            (loadsChanging || !changeOfIngredients(planned.job, planned.replaces).isEmpty())) {
            changingIds.insert(planned.job.id);
            changing.insert(planned.job.module.name);
        }
    }
    if (changing.isEmpty())
        return {};
    QSet<QString> rebuilt;
    for (const PlannedJob& planned : plan.jobs)
        rebuilt.insert(planned.job.module.name);
    Problems problems;
    for (const InstalledModule& install : CAIRN_TRY(listInstalled(host))) {
        const QStringList left = filtered(
            install.dependents, [&](const QString& module) { return !rebuilt.contains(module); });
        if (install.inTrash || !changing.contains(install.module) || left.isEmpty())
            continue;
        problems.append({"left-behind",
                         compose("%1 changes, and these need it and are not rebuilt: %2%3. "
                                 "`cairn installed` marks them, and `cairn rebuild` rebuilds them.",
                                 install.module, left.mid(0, mostNamed).join(", "),
                                 left.size() > mostNamed ? ", …" : ""),
                         {},
                         Severity::Warning});
    }
    return problems;
}

Result<Plan> planFor(Host& host, const ResolvedOnHost& resolved, Job::Extent extent,
                     Rebuild rebuild, const RebuildReasons& named = {}) {
    const Pinned& pinned = resolved.pinned;
    Work work = CAIRN_TRY(workOn(host, resolved, extent));
    const Inventory inventory = CAIRN_TRY(survey(host, work.jobs));
    CAIRN_TRY(identifySourcesOf(work, host, inventory, rebuild, named));
    work.problems += pinned.holdToLock(work);
    Plan plan = makePlan(work, inventory, CAIRN_TRY(host.profile()).settings, rebuild, named);
    if (!plan.jobs.isEmpty())
        CAIRN_TRY(locateSources(host, plan, inventory.packageManager));
    plan.problems += uncheckedDownloadsOf(plan) + CAIRN_TRY(installsLeftBehind(plan, host));
    if (pinned.isExact)
        plan.problems += CAIRN_TRY(installsOtherThanPinned(plan, inventory, host, pinned));
    for (const Tool& tool : plan.tools())
        plan.problems += pinned.differenceFrom(tool);
    plan.entries = pinned.resolution.entries;
    plan.facts = pinned.snapshot.facts();
    if (!plan.facts.installed->areKnown())
        plan.facts.installed.reset();
    if (!pinned.resolution.solvable()) {
        plan.nodes.clear();
        plan.jobs.clear();
        plan.updatedLast.clear();
    }
    return plan;
}

Result<PlanOverview> overviewFor(Host& host, const ResolvedOnHost& resolved) {
    return planFor(host, resolved, Job::Extent::Outline, Rebuild::Nothing);
}

Problem problemOfFetching(const Source& source, const Problem& failed) {
    const bool hasAddress = !source.urls.isEmpty() || !source.git.url.isEmpty();
    if (!hasAddress && source.isGuessed && source.instructions.isEmpty())
        return {"missing-source",
                compose("Only the easyblock knows where to get %1. Put it in a source folder.",
                        source.name),
                {source.recipe},
                Severity::Warning};
    return {"missing-source",
            failed.message,
            {source.recipe},
            source.isOptional ? Severity::Warning : Severity::Error};
}

} // namespace

std::shared_ptr<const InstalledModules>
modulesOn(std::function<Result<std::shared_ptr<Host>>()> open) {
    return std::make_shared<InstalledModules>([open = std::move(open)] {
        // A host that cannot say has no module that a resolution could count on.
        return open()
            .and_then([](const std::shared_ptr<Host>& host) { return installedModules(*host); })
            .value_or(QSet<QString>());
    });
}

Result<ResolvedOnHost> settleWith(const HostSettings& host, HostAgent& agent,
                                  const Snapshot& snapshot, const QList<RecipeFile>& targets,
                                  Pinned pinned) {
    HostFacts facts = snapshot.facts();
    for (int round = 0; round < mostDryRuns; ++round) {
        const HostFindings findings =
            CAIRN_TRY(pinned.analysis->consultHost(host, agent, snapshot.context().stop));
        if (!findings.revisedFacts)
            return ResolvedOnHost{pinned, findings.fault};
        facts.ofEcosystems = *findings.revisedFacts;
        pinned = CAIRN_TRY(resolvePinned(snapshot.withFacts(facts), targets));
    }
    return failure("eb-differs",
                   "The site's hooks give other dependencies each time that eb runs them.");
}

Result<ResolvedOnHost> resolveOn(Host& host, const Snapshot& snapshot,
                                 const QList<RecipeFile>& targets) {
    HostFacts facts = CAIRN_TRY(host.profile()).facts;
    facts.packagesFile = snapshot.facts().packagesFile;
    const Snapshot onHost = withModulesOf(host, snapshot.withFacts(facts));
    return settleWith(CAIRN_TRY(host.profile()).settings, host.agent(), onHost, targets,
                      CAIRN_TRY(resolvePinned(onHost, targets)));
}

Result<Plan> planOn(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets,
                    Rebuild rebuild, const RebuildReasons& named) {
    return planFor(host, CAIRN_TRY(resolveOn(host, snapshot, targets)), Job::Extent::Whole, rebuild,
                   named);
}

Result<PlanOverview> overviewOn(Host& host, const Snapshot& snapshot,
                                const QList<RecipeFile>& targets) {
    return overviewFor(host, CAIRN_TRY(resolveOn(host, snapshot, targets)));
}

Result<PlanOverview> overviewOn(Host& host, const Snapshot& snapshot,
                                const SharedAnalysis& analysis) {
    const Snapshot onHost = withModulesOf(host, snapshot);
    const QList<RecipeFile>& targets = analysis->targets();
    const bool holds = !isLock(targets.first(), snapshot) &&
                       (!analysis->resolution().usesInstalledModules ||
                        snapshot.facts().installedModules() == onHost.facts().installedModules());
    const Pinned pinned =
        CAIRN_TRY(holds ? compareWithLock(onHost, analysis) : resolvePinned(onHost, targets));
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    return overviewFor(host,
                       CAIRN_TRY(settleWith(settings, host.agent(), onHost, targets, pinned)));
}

Result<FetchedSources> fetchSources(Host& host, const Snapshot& snapshot,
                                    const SourceRequest& request) {
    const ResolvedOnHost resolved = CAIRN_TRY(resolveOn(host, snapshot, request.targets));
    Work work = CAIRN_TRY(workOn(host, resolved, Job::Extent::Outline));
    resolved.pinned.holdToLock(work);
    if (!resolved.pinned.resolution.solvable())
        return FetchedSources{{}, work.problems};
    QList<Source> sources;
    if (request.onlyForPlan) {
        const Plan plan = makePlan(work, CAIRN_TRY(survey(host, work.jobs)),
                                   CAIRN_TRY(host.profile()).settings, Rebuild::Nothing);
        sources = sourcesOutside(plan.jobsToRun());
    } else {
        sources = sourcesOutside(mapped(work.jobs, [](const Job& job) { return &job; }));
    }
    FetchedSources fetched;
    for (const auto& [index, source] : std::views::enumerate(sources)) {
        if (snapshot.context().stop.stop_requested())
            return failure("cancelled", "Fetching was cancelled.");
        request.progress(source.name, static_cast<int>(index), static_cast<int>(sources.size()));
        const Result<QString> path = gatherSource(host.here(), source, request.folder);
        if (path) {
            fetched.paths.append(*path);
            continue;
        }
        fetched.problems.append(problemOfFetching(source, path.error()));
        if (request.failed)
            request.failed(fetched.problems.last());
    }
    return fetched;
}

} // namespace cairn
