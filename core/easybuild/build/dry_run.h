#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/easybuild/site/dry_run_cache.h"

namespace cairn::easybuild {

/// Nothing unless the host has an eb whose hooks or naming scheme may change the graph.
std::optional<EbDryRun> dryRunOf(const Graph& graph, const HostSettings& host,
                                 EasyconfigLoader& loader);

/// Gives the nodes and the jobs the names that eb has for their modules.
void adoptModuleNames(const DryRunAnswer& answer, const RecipeSource& source, Graph& graph,
                      QList<Job>& jobs);

} // namespace cairn::easybuild
