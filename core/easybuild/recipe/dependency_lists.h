#pragma once

#include "core/easybuild/recipe/easyconfig.h"

namespace cairn::easybuild {

/// Fills `recipe.dependencies` from every parameter that declares some, leaving templates as they
/// are. An entry of the wrong shape becomes a fault, and costs only itself.
void readDependencies(Easyconfig& recipe, const QString& architecture);

} // namespace cairn::easybuild
