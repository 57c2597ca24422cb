#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// Describes a toolchain's levels and their parts, and the choices for a new toolchain.
ToolchainSheet sheetOf(const Toolchain& toolchain, const ToolchainChoices& choices,
                       EasyconfigLoader& loader);

/// Proposes the recipes of a new toolchain: the toolchain itself, its MPI-only subtoolchain if it
/// also has maths libraries, and the libraries that must be built with that subtoolchain.
Result<Proposal> deriveToolchain(const Toolchain& toolchain, const ToolchainChoices& choices,
                                 const RecipeDestination& destination, EasyconfigLoader& loader);

} // namespace cairn::easybuild
