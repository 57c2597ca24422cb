#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// Makes one job of Cairn's own builder for each node that has to be built. Packages say in the
/// sandbox what they would fetch, so this takes as long as reading them.
Result<Work> nativeWork(const SolvedGraph& graph, const HostSettings& host, HostAgent& agent,
                        PackageLoader& loader);

} // namespace cairn::spack
