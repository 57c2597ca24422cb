#pragma once

#include "core/model/dry_run.h"
#include "core/model/graph.h"
#include "core/model/job.h"
#include "core/model/recipe_source.h"

namespace cairn {

/// Gives nodes and jobs the names that the host's own tool has for their modules.
void adoptModuleNames(const DryRunAnswer& answer, const RecipeSource& source, Graph& graph,
                      QList<Job>& jobs);

} // namespace cairn
