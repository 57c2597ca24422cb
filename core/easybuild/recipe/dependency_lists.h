#pragma once

#include "core/easybuild/recipe/easyconfig.h"

namespace cairn::easybuild {

/// Fills `recipe.dependencies` from every parameter that declares dependencies, without expanding
/// templates. A malformed entry becomes a Fault, and the other entries are still read.
void readDependencies(Easyconfig& recipe, const QString& architecture);

} // namespace cairn::easybuild
