#include "core/workspace/queries/planning.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/installs.h"
#include "core/host/survey.h"
#include "core/host/transfer.h"
#include "core/plan/module_names.h"

namespace cairn {

namespace {

/// Each round follows the dependencies that hooks have added in the round before.
constexpr int mostDryRuns = 50;

struct Prepared {
    Pinned pinned;
    Graph graph;
    QList<Job> jobs;
    Problems problems;
};

Result<Prepared> prepare(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets) {
    const auto [pinned, dryRun] = CAIRN_TRY(resolveOn(host, snapshot, targets));
    Prepared prepared{pinned, pinned.resolution.graph, {}, pinned.resolution.problems};
    prepared.jobs = pinned.snapshot.jobs(prepared.graph, CAIRN_TRY(host.profile()).settings);
    if (snapshot.context().stop.stop_requested())
        return failure("cancelled", "The plan was cancelled.");
    adoptModuleNames(dryRun, pinned.snapshot.catalog(), prepared.graph, prepared.jobs);
    // If the recipes have errors, eb has most likely stopped at one of those.
    if (!dryRun.fault.isEmpty() && pinned.resolution.solvable())
        prepared.problems.append(
            {"eb-differs", "The host's eb cannot read this stack: " + dryRun.fault});
    return prepared;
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
    const HostProfile profile = CAIRN_TRY(host.profile());
    HostFacts facts = profile.facts;
    facts.packagesFile = snapshot.facts().packagesFile;
    facts.installed = modulesOn([held = host.shared_from_this()] { return held; });
    for (int round = 0; round < mostDryRuns; ++round) {
        ResolvedOnHost resolved{CAIRN_TRY(resolvePinned(snapshot.withFacts(facts), targets))};
        const auto run =
            resolved.pinned.snapshot.dryRun(resolved.pinned.resolution.graph, profile.settings);
        if (!run || snapshot.context().stop.stop_requested())
            return resolved;
        resolved.dryRun = CAIRN_TRY(host.dryRun(*run));
        if (resolved.dryRun.hooked == facts.easybuild.hooked)
            return resolved;
        facts.easybuild.hooked = resolved.dryRun.hooked;
    }
    return failure("eb-differs",
                   "The site's hooks give other dependencies each time that eb runs them.");
}

Result<Plan> planOn(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets,
                    Rebuild rebuild) {
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    const auto [pinned, graph, jobs, problems] = CAIRN_TRY(prepare(host, snapshot, targets));
    const Inventory inventory = CAIRN_TRY(survey(host, jobs));
    Plan plan = makePlan(graph, jobs, inventory, settings, rebuild);
    if (!plan.jobs.isEmpty())
        CAIRN_TRY(locateSources(host, plan, inventory.packageManager));
    for (const Tool& tool : plan.tools())
        plan.problems += pinned.differenceFrom(tool);
    plan.problems = problems + plan.problems;

    plan.facts = pinned.snapshot.facts();
    if (!plan.facts.installed->areKnown())
        plan.facts.installed.reset();
    if (!pinned.resolution.solvable()) {
        plan.nodes.clear();
        plan.jobs.clear();
    }
    return plan;
}

Result<FetchedSources> fetchSources(Host& host, const Snapshot& snapshot,
                                    const SourceRequest& request) {
    auto [pinned, graph, jobs, problems] = CAIRN_TRY(prepare(host, snapshot, request.targets));
    if (!pinned.resolution.solvable())
        return FetchedSources{{}, problems};
    if (request.onlyForPlan) {
        const Plan plan = makePlan(graph, jobs, CAIRN_TRY(survey(host, jobs)),
                                   CAIRN_TRY(host.profile()).settings, Rebuild::Nothing);
        jobs = mapped(plan.jobs, &PlannedJob::job);
    }

    FetchedSources fetched;
    const QList<Source> sources = sourcesOutside(jobs);
    for (const auto& [index, source] : std::views::enumerate(sources)) {
        if (snapshot.context().stop.stop_requested())
            return failure("cancelled", "Fetching was cancelled.");
        request.progress(source.name, static_cast<int>(index), static_cast<int>(sources.size()));
        if (const Result<QString> path = gatherSource(host.here(), source, request.folder))
            fetched.paths.append(*path);
        else
            fetched.problems.append(problemOfFetching(source, path.error()));
    }
    return fetched;
}

} // namespace cairn
