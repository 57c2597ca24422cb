#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// Finds a patch file next to the first of the `beside` files that has it. An absolute name is
/// tried on the disk first.
std::optional<RecipeFile> patchFile(const QString& name, const QList<RecipeFile>& beside,
                                    const RecipeSource& source);

struct AppliedPatch {
    QString sha256;
    int level;
};

/// Returns the patches of each new node, with those that its dependents impose. They are in Spack's
/// order: by the name of the package that asks for them, and then as that package lists them. Of
/// patches with the same content, only one is kept. A file that is missing is left out.
QList<QList<AppliedPatch>> appliedPatches(const Solution& solution,
                                          const SitePackages& sitePackages);

} // namespace cairn::spack
