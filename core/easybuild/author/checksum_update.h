#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/authoring.h"

namespace cairn::easybuild {

/// Makes the checksums of a recipe, its extensions and its components fit their files. An entry
/// that already does stays as it is.
Result<TextEdits> updatedChecksums(const Easyconfig& recipe, const Digests& digests,
                                   EasyconfigLoader& loader);

} // namespace cairn::easybuild
