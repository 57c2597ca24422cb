#pragma once

#include "core/easybuild/build/build_recipe.h"

namespace cairn::easybuild {

/// What the host or its settings lack for a build. Each problem comes with its fixes.

/// All that would stop any delegated job: there is no eb, it fails, it is too old, or it would
/// refuse to run as root.
Problems obstaclesToEb(const SiteEasyBuild& site, const HostSettings& host);

/// The settings with which eb would not install what Cairn plans.
Problems refusedSettings(const SiteEasyBuild& site);

/// These two add to the recipe's refusals.
void requireEula(BuildRecipe& recipe);
/// True if the recipe has a template for the CUDA compute capabilities.
bool usesCapabilities(const BuildRecipe& recipe);

void requireCapabilities(BuildRecipe& recipe);

} // namespace cairn::easybuild
