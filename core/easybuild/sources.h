#pragma once

#include "core/easybuild/build_recipe.h"
#include "core/easybuild/script.h"

namespace cairn::easybuild {

/// The file name in an entry of `sources` or `patches`, whichever form the entry has.
QString sourceName(const Value& entry);
QString patchName(const Value& entry);

/// Gives a job its sources and patches with their checksums, and the steps that unpack and apply
/// them. Patches travel with the job. Without `unpack`, sources are copied as they are.
void addSources(BuildRecipe& recipe, bool unpack, Job& job, Script& script);

} // namespace cairn::easybuild
