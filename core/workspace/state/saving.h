#pragma once

#include "core/workspace/queries/copying.h"
#include "core/workspace/state/document.h"
#include "core/workspace/state/repositories.h"

namespace cairn {

/// Where Save puts a document. A file is written in place if it is the site's own, or is in no
/// repository; any other is copied into the site's repository. A recipe whose name, version or
/// toolchain has changed is another recipe, so it gets a new file, and the old one stays.
Result<RecipeFile> saveDestination(const Document& document, const Repositories& repositories);

/// The patches to write with it, if it is going into another repository.
Result<QList<Draft>> companionsToSave(const Document& document, const RecipeFile& destination,
                                      const Repositories& repositories);

/// Fails with the code "would-overwrite" if the destination holds text that the document has not
/// seen, unless `overwrite` is set.
Result<> writeDocument(const Document& document, const RecipeFile& destination, bool overwrite);

} // namespace cairn
