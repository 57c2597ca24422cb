#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// A toolchain's levels and their parts, and what a new one could be made of.
ToolchainSheet sheetOf(const Toolchain& toolchain, const ToolchainChoices& choices,
                       EasyconfigLoader& loader);

/// The recipes of a new toolchain: its own, the one with MPI alone if it also has maths, and those
/// of the libraries that have to be built with that.
Result<Proposal> deriveToolchain(const Toolchain& toolchain, const ToolchainChoices& choices,
                                 const RecipeDestination& destination, EasyconfigLoader& loader);

} // namespace cairn::easybuild
