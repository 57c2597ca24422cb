#pragma once

#include "core/spack/build/stores.h"

namespace cairn::spack {

/// Makes one job of Cairn's own builder for each node that is not installed in another store.
/// Packages say in the sandbox what they would fetch, so this takes as long as reading them.
Result<Work> nativeWork(const SolvedGraph& graph, const HostSettings& host, Job::Extent extent,
                        HostAgent& agent, PackageLoader& loader, const Stores& stores);

} // namespace cairn::spack
