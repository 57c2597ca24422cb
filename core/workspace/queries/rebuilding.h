#pragma once

#include "core/workspace/queries/planning.h"

namespace cairn {

struct RebuildRequest {
    QStringList modules;
    bool dependents = false; ///< Also every install that needs them, directly or not.

    /// A module that is in this stack's graph is built as the stack says, with the entry's options.
    /// Any other is built from the repositories' recipe of the name that it was built from.
    std::optional<RecipeFile> stack;
};

/// Plans to build installed modules again, and nothing else that is installed. The plan has only
/// the nodes that run, in order, each with its reason.
Result<Plan> planRebuild(Host& host, const Snapshot& snapshot, const RebuildRequest& request);

} // namespace cairn
