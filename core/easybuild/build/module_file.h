#pragma once

#include "core/easybuild/build/build_recipe.h"

namespace cairn::easybuild {

/// Fills in all of a module but its name and what it loads. `eb` accepts the result as its own.
void describeModule(BuildRecipe& recipe, ModuleFile& module);

/// The JSON that tells the runner which variables of the module look others up when it is loaded,
/// and which give the old value back when it is unloaded. Empty if the recipe sets no variable.
QByteArray variableOptionsOf(const Easyconfig& recipe);

} // namespace cairn::easybuild
