#pragma once

#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// The name of the file's KSyntaxHighlighting definition. Any file that is neither a recipe nor a
/// stack is taken for a patch.
QString syntaxOf(const Snapshot& snapshot, const RecipeFile& file);

QList<Completion> completionsAt(const Snapshot& snapshot, const Cursor& cursor);
HoverInfo hoverAt(const Snapshot& snapshot, const Cursor& cursor);

/// The change that gives an option this value. It is refused if it would break a sound recipe.
Result<Change> changeFor(const Snapshot& snapshot, const Selection& selection, const QString& key,
                         const QString& value);

/// The same, for a change that has to be made to this very file.
Result<TextEdits> editsFor(const Snapshot& snapshot, const RecipeFile& file, const QString& key,
                           const QString& value);

} // namespace cairn
