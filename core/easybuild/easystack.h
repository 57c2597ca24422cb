#pragma once

#include "core/easybuild/library.h"

namespace cairn::easybuild {

/// The recipe that an entry or a command-line target names, with or without `.eb`.
Result<RecipeFile> findRecipe(const QString& name, const Library& library);

/// Reads both forms: the list under `easyconfigs`, and the older tree under `software`.
StackContents readEasystack(const RecipeFile& stack, const Library& library);

/// These two edit the newer form only.
Result<TextEdits> addToEasystack(const RecipeFile& stack, const RecipeFile& recipe,
                                 const Library& library);
Result<TextEdits> removeFromEasystack(const RecipeFile& stack, qsizetype entry,
                                      const Library& library);

} // namespace cairn::easybuild
