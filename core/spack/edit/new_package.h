#pragma once

#include "core/model/authoring.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// The templates of resources/spack/skeletons.yaml.
QStringList templateNames();

/// Spack takes a folder for a repository only if it has a repo.yaml. Returns a draft of that file
/// if the folder has none.
QList<Draft> missingRepoSettings(const QString& folder, const RecipeSource& source);

/// Where the repository in this folder keeps a package of this name.
Result<RecipeFile> placeForPackage(const QString& name, const QString& folder,
                                   const RecipeSource& source);

/// The text of a new package, from a template or as a copy that also has the wanted version. It
/// suits the Package API of the repository that holds `place`.
Result<QByteArray> newPackageText(const NewRecipe& wanted, const RecipeFile& place,
                                  PackageLoader& loader);

} // namespace cairn::spack
