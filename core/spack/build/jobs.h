#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// One for each node that has to be built, or one for them all if the host has a Spack to do it.
/// Packages say in the sandbox what they would fetch, so this takes as long as reading them.
QList<Job> jobsFor(const Graph& graph, const HostSettings& host, PackageLoader& loader);

} // namespace cairn::spack
