#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// Finds a patch file next to the first of the `beside` files that has it. An absolute name is
/// tried on the disk first.
std::optional<RecipeFile> patchFile(const QString& name, const QList<RecipeFile>& beside,
                                    const RecipeSource& source);

/// Returns, for each node, a digest of its recipe's text, the text of the packages that it inherits
/// from, and its patches. Comment lines, line endings and other versions' lines do not count.
QStringList recipeDigests(const QList<ConcreteNode>& nodes, const SitePackages& sitePackages);

} // namespace cairn::spack
