#pragma once

#include "core/host/host.h"
#include "core/plan/plan.h"
#include "core/workspace/queries/stack_lock.h"

namespace cairn {

/// Targets on one host: their graph there, their plan, and their sources. Calls block. A target
/// that is a lock file stands for what it pins.

/// The modules that a host has, which it is asked for only if a resolution needs them.
std::shared_ptr<const InstalledModules>
modulesOn(std::function<Result<std::shared_ptr<Host>>()> open);

struct ResolvedOnHost {
    Pinned pinned;
    std::optional<Problem> fault; ///< As in HostFindings.
};

/// Resolves the targets again for as long as the host revises the facts that `pinned` rests on.
Result<ResolvedOnHost> settleWith(const HostSettings& host, HostAgent& agent,
                                  const Snapshot& snapshot, const QList<RecipeFile>& targets,
                                  Pinned pinned);

/// Resolves with the host's facts, and with what the site's hooks make of each recipe.
Result<ResolvedOnHost> resolveOn(Host& host, const Snapshot& snapshot,
                                 const QList<RecipeFile>& targets);

/// What a host would have to do for some targets. If they have errors, the plan has no nodes and no
/// jobs, but its problems still name all else that stands in the way.
Result<Plan> planOn(Host& host, const Snapshot& snapshot, const QList<RecipeFile>& targets,
                    Rebuild rebuild, const RebuildReasons& named = {});

/// What planOn() says with Rebuild::Nothing. No job's script is made for it.
Result<PlanOverview> overviewOn(Host& host, const Snapshot& snapshot,
                                const QList<RecipeFile>& targets);

/// The same for targets that have been analysed in this snapshot, which must have the host's facts.
/// They are resolved again only if the host turns out to have other hooks or other modules.
Result<PlanOverview> overviewOn(Host& host, const Snapshot& snapshot,
                                const SharedAnalysis& analysis);

struct SourceRequest {
    QList<RecipeFile> targets;
    bool onlyForPlan = false; ///< Leaves out the sources of what the host has installed.
    QString folder;           ///< Empty for the folder where Cairn keeps downloads.
    std::function<void(const QString& name, int done, int total)> progress;
    std::function<void(const Problem& problem)>
        failed; ///< Hears of each failure at once. May be null.
};

struct FetchedSources {
    QStringList paths;
    Problems problems;
};

/// Downloads and verifies on this machine all that a build would. A failure costs one source only.
Result<FetchedSources> fetchSources(Host& host, const Snapshot& snapshot,
                                    const SourceRequest& request);

} // namespace cairn
