#pragma once

#include "core/easybuild/closure.h"

namespace cairn::easybuild {

/// The places where a recipe would need two versions of one module loaded at once. A conflict is
/// reported at the recipe where its two paths part, and not again in what depends on that recipe.
Problems conflictsIn(const Closure& closure, Library& library);

} // namespace cairn::easybuild
