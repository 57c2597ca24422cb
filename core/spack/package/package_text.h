#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Returns what resources/python/reader/spack_source.py finds in the text of a package.py.
Result<Value> sourceSurveyOf(const RecipeFile& file, PackageLoader& loader);

/// Returns the edits that add a directive. A version goes above the other versions. Any other
/// directive goes below the last directive of its kind, or else below the last directive.
Result<TextEdits> addDirective(const RecipeFile& file, const QString& directive,
                               PackageLoader& loader);

} // namespace cairn::spack
