#pragma once

#include "core/model/option.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// A `require:` holds only if the graph has its package, so the solver may evade it with another
/// provider. If it would, this returns a change that also requires the package for its virtuals.
Result<Change> keepingProvider(const Change& change, const QString& package,
                               const RecipeFile& stack, PackageLoader& loader);

} // namespace cairn::spack
