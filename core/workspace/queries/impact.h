#pragma once

#include "core/catalog/dependents.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// Blocks while it reads every recipe of the catalog that is of the same kind as this one.
Dependents dependentsAmongThoseLike(const RecipeFile& recipe, const Snapshot& snapshot);

} // namespace cairn
