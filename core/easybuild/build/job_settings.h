#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// Notes in a job the settings that bear on what it builds, so that a later plan can tell whether
/// they have changed. `options` are those of the stack's entry.
void noteSettings(BuildRecipe& recipe, const EbSettings& options, Job& job);

} // namespace cairn::easybuild
