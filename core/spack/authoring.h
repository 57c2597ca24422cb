#pragma once

#include "core/model/authoring.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// The files that a copy of a package needs, by their paths from its folder. A package may use any
/// file in that folder. But a folder outside the repositories may be a home folder, so only the
/// patches are taken from such a folder.
QMap<QString, RecipeFile> companionsOfPackage(const RecipeFile& file, PackageLoader& loader);

std::unique_ptr<const Authoring> makeAuthoring(std::shared_ptr<PackageCache> cache);

} // namespace cairn::spack
