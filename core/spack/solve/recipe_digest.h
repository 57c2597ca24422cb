#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// A patch that is a file: beside the package, or else beside the line that names it.
std::optional<RecipeFile> patchFile(const QString& name, const QList<RecipeFile>& beside,
                                    const RecipeSource& source);

/// For each node, a digest of what its recipe has a build do: its text, that of the packages that
/// it inherits from, and its patches. Comments, line ends and other versions' lines do not count.
QStringList recipeDigests(const QList<Concrete>& nodes, const SitePackages& sitePackages);

} // namespace cairn::spack
