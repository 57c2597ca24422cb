#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/easybuild/build/script.h"

namespace cairn::easybuild {

/// Gives a job its sources and patches with their checksums, and the steps that unpack and apply
/// them. Patches travel with the job. Without `unpack`, sources are copied as they are.
void addSources(BuildRecipe& recipe, bool unpack, Job& job, Script& script);

/// For a job of eb's: as many of its sources as Cairn can name, those of its extensions too, and
/// every patch.
void listSources(const BuildRecipe& recipe, Job& job);

} // namespace cairn::easybuild
