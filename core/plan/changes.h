#pragma once

#include "core/model/job.h"
#include "core/plan/inventory.h"

namespace cairn {

/// These compare an install with the job that would make it now. Each gives a sentence, or nothing
/// if the two agree. A fact that the record lacks is not compared.

/// A change to the recipe, a patch, a source or a setting. It makes other software.
QString changeOfIngredients(const Job& job, const InstallRecord& record);

/// A change that may or may not make other software, such as one to a site's hooks.
QString changeOfInfluences(const Job& job, const InstallRecord& record, const Inventory& inventory);

/// The job's influences as a record keeps them.
Settings influencesOf(const Job& job, const Inventory& inventory);

} // namespace cairn
