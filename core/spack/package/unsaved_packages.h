#pragma once

#include "core/spack/package/package_repo.h"

namespace cairn::spack {

/// Adds each package that is a draft with no file yet to its repository, since no listing has such
/// a package. A repository that has no other package comes first.
QList<PackageRepo> withUnsavedPackages(QList<PackageRepo> repos, const RecipeSource& source);

} // namespace cairn::spack
