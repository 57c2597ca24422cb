#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// Makes one job for each node that has to be built, or one for them all if the host has a Spack to
/// do it. Packages say in the sandbox what they would fetch, so this takes as long as reading them.
Result<Work> workFor(const SolvedGraph& graph, const HostSettings& host, HostAgent& agent,
                     PackageLoader& loader);

} // namespace cairn::spack
