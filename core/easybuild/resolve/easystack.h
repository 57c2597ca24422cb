#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// The recipe that an entry or a command-line target names, with or without `.eb`.
Result<RecipeFile> findRecipe(const QString& name, const EasyconfigLoader& loader);

/// Reads both forms: the list under `easyconfigs`, and the older tree under `software`.
StackContents readEasystack(const RecipeFile& stack, const EasyconfigLoader& loader);

/// As in `eb --robot`, an entry's options hold for it, and for those of its dependencies that no
/// entry before it needs.
void spreadOptions(const QList<StackEntry>& entries, Graph& graph);

/// These three edit the newer form only. `moves` has the new file for the id of an old one.
Result<TextEdits> redirectEasystack(const RecipeFile& stack,
                                    const QHash<QString, RecipeFile>& moves,
                                    const EasyconfigLoader& loader);
Result<TextEdits> addToEasystack(const RecipeFile& stack, const RecipeFile& recipe,
                                 const EasyconfigLoader& loader);
Result<TextEdits> removeFromEasystack(const RecipeFile& stack, qsizetype entry,
                                      const EasyconfigLoader& loader);

} // namespace cairn::easybuild
