#pragma once

#include "core/workspace/snapshot.h"

namespace cairn {

/// `<stack file>.lock`, which pins the repositories' commits, the recipes' content and the graph.
RecipeFile lockOf(const RecipeFile& stack);

/// Refuses a stack that has errors.
Result<> writeLock(const Snapshot& snapshot, const RecipeFile& stack);

struct Pinned {
    Snapshot snapshot;
    Resolution resolution;
};

/// Resolves targets with their locks in mind. For a lock file, each repository that has its pinned
/// commit is read at that commit, and whatever still differs is an error. For a stack that has a
/// lock beside it, the differences are warnings.
Result<Pinned> resolvePinned(const Snapshot& snapshot, const QList<RecipeFile>& targets);

} // namespace cairn
