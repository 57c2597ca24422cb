#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Gives the loader the repositories that a question about one file should see, without solving.
/// They are those of the site's `repos:`, those of the file's own `repos:` if it is a stack, and
/// the file's own repository if it is a package. A fault in those settings is passed over.
void useRepositoriesFor(const RecipeFile& file, PackageLoader& loader);

} // namespace cairn::spack
