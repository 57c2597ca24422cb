#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/easybuild/build/script.h"

namespace cairn::easybuild {

/// Sets the variables that name a toolchain's MPI, BLAS, LAPACK, ScaLAPACK and FFTW, such as
/// `LIBBLAS` and `FFTW_INC_DIR`. Refuses libraries that it does not know.
void addLibraryVariables(BuildRecipe& recipe, const ToolchainKind& kind, Script& script);

} // namespace cairn::easybuild
