#pragma once

#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// `<stack file>.lock`, which pins the repositories' commits, the pull requests that the stack
/// names, the recipes' content, the graph and the managed tool.
RecipeFile lockOf(const RecipeFile& stack);

/// A `spack.lock` is Spack's, and counts as a stack.
bool isLock(const RecipeFile& file, const Snapshot& snapshot);
RecipeFile stackOf(const RecipeFile& lock);

/// Refuses a stack that has errors.
Result<> writeLock(const Snapshot& snapshot, const RecipeFile& stack);

struct Pinned {
    Snapshot snapshot;
    SharedAnalysis analysis;
    Resolution resolution; ///< The analysis's, with the differences from the lock.

    QJsonObject tool; ///< The managed tool that a lock names, if any.
    Location lock;
    bool isExact = false; ///< The target is the lock itself, so a difference is an error.

    /// Reports it if a plan would build with another tool than the lock names.
    Problems differenceFrom(const Tool& planned) const;
};

/// Resolves targets with their locks in mind. For a lock file, each repository that has its pinned
/// commit is read at that commit, and whatever still differs is an error. For a stack that has a
/// lock beside it, the differences are warnings.
Result<Pinned> resolvePinned(const Snapshot& snapshot, const QList<RecipeFile>& targets);

/// The same for targets that have been analysed in this snapshot already. None may be a lock.
Result<Pinned> compareWithLock(const Snapshot& snapshot, const SharedAnalysis& analysis);

} // namespace cairn
