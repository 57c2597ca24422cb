#pragma once

#include "core/workspace/queries/copying.h"
#include "core/workspace/state/document.h"
#include "core/workspace/state/repositories.h"

namespace cairn {

/// Returns the file that Save writes a document to. A writable file is saved in place if it is in
/// the site's repository or in no repository, or if there is no site repository. Any other file is
/// copied into the site's repository. A recipe whose name, version or toolchain has changed gets a
/// new file, and the old file stays.
Result<RecipeFile> saveDestination(const Document& document, const Repositories& repositories);

/// Returns the patches to write beside a document that is saved into another repository.
Result<QList<Draft>> companionsToSave(const Document& document, const RecipeFile& destination,
                                      const Repositories& repositories);

/// Fails with the code "would-overwrite" if the destination holds text that the document has not
/// seen, unless `overwrite` is set.
Result<> writeDocument(const Document& document, const RecipeFile& destination, bool overwrite);

} // namespace cairn
