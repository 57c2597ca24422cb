#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/easybuild/build/script.h"

namespace cairn::easybuild {

/// Whether a toolchain option is on, by the recipe or by default.
bool isOn(const Value& options, const QString& name);

/// `CC` and its like without any MPI wrapper, for a toolchain that is in the table.
Variables compilerCommands(const BuildRecipe& recipe);

/// Sets the compilers, their flags and RPATH linking for every step, from the toolchain and
/// `toolchainopts`. A toolchain whose compiler is not in the table is refused if `compiles`.
void addCompilers(BuildRecipe& recipe, bool compiles, Script& script);

} // namespace cairn::easybuild
