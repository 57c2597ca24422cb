#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// The graph of specs, packages and environments, with every problem in it.
Resolution resolutionOf(const QList<RecipeFile>& targets, PackageLoader& loader);

/// The directive by which one node of that graph asks for another. It solves again to find out.
std::optional<Location> lineBetween(const Node& from, const Node& to,
                                    const QList<RecipeFile>& targets, PackageLoader& loader);

} // namespace cairn::spack
