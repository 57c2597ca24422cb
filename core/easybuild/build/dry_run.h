#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Nothing unless the host has an eb whose hooks or naming scheme may change the graph.
std::optional<DryRun> dryRunOf(const Graph& graph, const HostSettings& host,
                               EasyconfigLoader& loader);

} // namespace cairn::easybuild
