#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// What resources/python/reader/spack_source.py sees in the source.
Result<Value> surveyOf(const RecipeFile& file, PackageLoader& loader);

/// A version goes above the others. Anything else goes below the last of its kind, or of any kind.
Result<TextEdits> addDirective(const RecipeFile& file, const QString& directive,
                               PackageLoader& loader);

} // namespace cairn::spack
