#include "core/workspace/queries/planning.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/installs.h"
#include "core/host/survey.h"
#include "core/host/transfer.h"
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

/// Resolves the targets again for as long as the host revises the facts that `pinned` rests on.
Result<ResolvedOnHost> settleWith(Host& host, const Snapshot& snapshot,
                                  const QList<RecipeFile>& targets, Pinned pinned) {
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    HostFacts facts = snapshot.facts();
    for (int round = 0; round < mostDryRuns; ++round) {
        const HostFindings findings = CAIRN_TRY(
            pinned.analysis->consultHost(settings, host.agent(), snapshot.context().stop));
        if (!findings.revisedFacts)
            return ResolvedOnHost{pinned, findings.fault};
        facts.ofEcosystems = *findings.revisedFacts;
        pinned = CAIRN_TRY(resolvePinned(snapshot.withFacts(facts), targets));
    }
    return failure("eb-differs",
                   "The site's hooks give other dependencies each time that eb runs them.");
}

/// The work has the problems of the resolution too.
Result<Work> workOn(Host& host, const ResolvedOnHost& resolved) {
    const std::stop_token stop = resolved.pinned.snapshot.context().stop;
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    Work work = CAIRN_TRY(resolved.pinned.analysis->work(settings, host.agent(), stop));
    if (stop.stop_requested())
        return failure("cancelled", "The plan was cancelled.");
    if (resolved.fault)
        work.problems.append(*resolved.fault);
    work.problems = resolved.pinned.resolution.problems + work.problems;
    return work;
}

Result<Plan> planFor(Host& host, const ResolvedOnHost& resolved, Rebuild rebuild) {
    const Pinned& pinned = resolved.pinned;
    const Work work = CAIRN_TRY(workOn(host, resolved));
    const Inventory inventory = CAIRN_TRY(survey(host, work.jobs));
    Plan plan = makePlan(work, inventory, CAIRN_TRY(host.profile()).settings, rebuild);
    if (!plan.jobs.isEmpty())
        CAIRN_TRY(locateSources(host, plan, inventory.packageManager));
    for (const Tool& tool : plan.tools())
        plan.problems += pinned.differenceFrom(tool);
    plan.facts = pinned.snapshot.facts();
    if (!plan.facts.installed->areKnown())
        plan.facts.installed.reset();
    if (!pinned.resolution.solvable()) {
        plan.nodes.clear();
        plan.jobs.clear();
    }
    return plan;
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

Result<ResolvedOnHost> resolveOn(Host& host, const Snapshot& snapshot,
                                 const QList<RecipeFile>& targets) {
    HostFacts facts = CAIRN_TRY(host.profile()).facts;
    facts.packagesFile = snapshot.facts().packagesFile;
    const Snapshot onHost = withModulesOf(host, snapshot.withFacts(facts));
    return settleWith(host, onHost, targets, CAIRN_TRY(resolvePinned(onHost, targets)));
}

Result<Plan> planOn(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets,
                    Rebuild rebuild) {
    return planFor(host, CAIRN_TRY(resolveOn(host, snapshot, targets)), rebuild);
}

Result<Plan> planOn(Host& host, const Snapshot& snapshot, const SharedAnalysis& analysis) {
    const Snapshot onHost = withModulesOf(host, snapshot);
    const QList<RecipeFile>& targets = analysis->targets();
    const bool holds = !isLock(targets.first(), snapshot) &&
                       (!analysis->resolution().usesInstalledModules ||
                        snapshot.facts().installedModules() == onHost.facts().installedModules());
    const Pinned pinned =
        CAIRN_TRY(holds ? compareWithLock(onHost, analysis) : resolvePinned(onHost, targets));
    return planFor(host, CAIRN_TRY(settleWith(host, onHost, targets, pinned)), Rebuild::Nothing);
}

Result<FetchedSources> fetchSources(Host& host, const Snapshot& snapshot,
                                    const SourceRequest& request) {
    const ResolvedOnHost resolved = CAIRN_TRY(resolveOn(host, snapshot, request.targets));
    const Work work = CAIRN_TRY(workOn(host, resolved));
    if (!resolved.pinned.resolution.solvable())
        return FetchedSources{{}, work.problems};
    QList<Job> jobs = work.jobs;
    if (request.onlyForPlan) {
        const Plan plan = makePlan(work, CAIRN_TRY(survey(host, jobs)),
                                   CAIRN_TRY(host.profile()).settings, Rebuild::Nothing);
        jobs = mapped(plan.jobs, &PlannedJob::job);
    }
    FetchedSources fetched;
    const QList<Source> sources = sourcesOutside(jobs);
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
