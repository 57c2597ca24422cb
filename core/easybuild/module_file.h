#pragma once

#include "core/easybuild/build_recipe.h"

namespace cairn::easybuild {

/// Fills in all of a module but its name and what it loads. `eb` accepts the result as its own.
void describeModule(BuildRecipe& recipe, ModuleFile& module);

} // namespace cairn::easybuild
