#pragma once

#include "core/model/authoring.h"
#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Returns the edits that give a checksum to each version that is downloaded and has none. If no
/// version lacks one, the version that Spack picks first is checked against its file. A package may
/// have a hundred versions, so the others are left alone.
Result<TextEdits> updatedChecksums(const RecipeFile& file, const DigestLookup& digests,
                                   PackageLoader& loader);

} // namespace cairn::spack
