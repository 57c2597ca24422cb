#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Turns one node's easyconfig into a job, or into the reasons why Cairn will not build it.
Job jobFor(const Easyconfig& easyconfig, const Node& node, const Graph& graph,
           const HostSettings& host, EasyconfigLoader& loader);

} // namespace cairn::easybuild
