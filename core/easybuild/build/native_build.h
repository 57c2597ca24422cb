#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// Gives a job its sources, sanity check and module. Whatever Cairn cannot honour is among the
/// recipe's refusals, with the code "unsupported". With none of those, a whole job gets its script.
void buildNatively(BuildRecipe& recipe, Job::Extent extent, Job& job);

/// The sanity check as the recipe states it, without what its easyblock adds.
SanityCheck statedSanityCheck(BuildRecipe& recipe);

/// A hash of the files whose names have this start.
QByteArray digestOf(const Files& files, const QString& start);

} // namespace cairn::easybuild
