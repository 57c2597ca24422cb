#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// The graph that Spack has written into a spack.lock, of lock file version 4 or later.
Result<Graph> readLock(const RecipeFile& lock, const PackageLoader& loader);

/// How the spack.lock beside a stack, if there is one, differs from Cairn's graph.
Problems lockDifferences(const RecipeFile& stack, const Graph& graph, const PackageLoader& loader);

} // namespace cairn::spack
