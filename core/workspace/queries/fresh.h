#pragma once

#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// Returns a snapshot in which the spack.lock beside each of these stacks holds nothing.
Snapshot withoutSpackLocks(Snapshot snapshot, const QList<RecipeFile>& targets);

} // namespace cairn
