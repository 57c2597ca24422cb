#pragma once

#include "core/easybuild/resolve/closure.h"

namespace cairn::easybuild {

/// The places where a recipe would need two versions of one module loaded at once. A conflict is
/// reported at the recipe where its two paths part, and not again in what depends on that recipe.
/// The edges of both paths are marked in the graph.
Problems conflictsIn(Closure& closure, EasyconfigLoader& loader);

} // namespace cairn::easybuild
