#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// Returns the edits that make the checksums of a recipe, its extensions and its components match
/// their files. An entry that already matches is not changed.
Result<TextEdits> updatedChecksums(const Easyconfig& recipe, const DigestLookup& digests,
                                   EasyconfigLoader& loader);

} // namespace cairn::easybuild
