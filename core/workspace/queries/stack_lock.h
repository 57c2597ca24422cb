#pragma once

#include "core/host/host.h"
#include "core/plan/plan.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// `<stack file>.lock`, which pins the repositories' commits, the pull requests that the stack
/// names, the recipes' content, the sources, the entries' options, the graph and the managed tool.
RecipeFile lockOf(const RecipeFile& stack);

/// A `spack.lock` is Spack's, and counts as a stack.
bool isLock(const RecipeFile& file, const Snapshot& snapshot);
RecipeFile stackOf(const RecipeFile& lock);

/// Refuses a stack that has errors. `here` is this machine, which finds the sources that have no
/// checksum, and asks for the commit of each branch. Returns a warning for all that is not pinned.
Result<Problems> writeLock(const Snapshot& snapshot, const RecipeFile& stack, Host& here);

/// Tells whether writeToolLock() can write a lock of the stack that has this resolution.
bool hasToolLock(const Resolution& resolution);

/// Writes the lock of the ecosystem's own tool beside a stack, and returns its path.
Result<QString> writeToolLock(const Snapshot& snapshot, const RecipeFile& stack);

struct Pinned {
    Snapshot snapshot;
    SharedAnalysis analysis;
    Resolution resolution; ///< The analysis's, with the differences from the lock.

    QJsonObject nodes; ///< What a lock says of each module, if there is a lock.
    QJsonObject tool;  ///< The managed tool that a lock names, if any.
    Location lock;
    bool isExact = false; ///< The target is the lock itself, so a difference is an error.

    /// Holds the jobs of a lock's own build to the sources that it pins. Reports each source and
    /// each option that is known to be another.
    Problems holdToLock(Work& work) const;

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
