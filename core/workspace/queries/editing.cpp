#include "core/workspace/queries/editing.h"

#include "core/base/text.h"

namespace cairn {
namespace {

/// Null for a file that is neither a recipe nor a stack.
const EditorSupport* editorOf(const Snapshot& snapshot, const RecipeFile& file) {
    const bool isKnown = snapshot.isRecipe(file) || snapshot.isStack(file);
    return isKnown ? snapshot.ecosystemOf(file).editor.get() : nullptr;
}

} // namespace

QString syntaxOf(const Snapshot& snapshot, const RecipeFile& file) {
    const EditorSupport* editor = editorOf(snapshot, file);
    return editor ? editor->syntaxOf(file) : "Diff";
}

QList<Completion> completionsAt(const Snapshot& snapshot, const Cursor& cursor) {
    const EditorSupport* editor = editorOf(snapshot, cursor.file);
    return editor ? editor->complete(cursor, snapshot.context()) : QList<Completion>();
}

HoverInfo hoverAt(const Snapshot& snapshot, const Cursor& cursor) {
    const EditorSupport* editor = editorOf(snapshot, cursor.file);
    return editor ? editor->hover(cursor, snapshot.context()) : HoverInfo();
}

Result<Change> changeFor(const Snapshot& snapshot, const Selection& selection, const QString& key,
                         const QString& value) {
    const EditorSupport& editor = *snapshot.ecosystemOf(selection.recipe).editor;
    const Change change = CAIRN_TRY(editor.edit(selection, key, value, snapshot.context()));
    const RecipeFile& recipe = change.file;
    if (recipe.isSpec || !snapshot.isRecipe(recipe))
        return change;
    const QByteArray bytes = applied(CAIRN_TRY(snapshot.catalog().read(recipe)), change.edits);
    const auto after =
        snapshot.withDraft(recipe, bytes).describe(recipe, RecipeFormat::Detail::Summary);
    if (!after && snapshot.describe(recipe, RecipeFormat::Detail::Summary))
        return failure("bad-value",
                       compose("That would break the recipe. %1", after.error().message),
                       {recipe.id()});
    return change;
}

Result<TextEdits> editsFor(const Snapshot& snapshot, const RecipeFile& file, const QString& key,
                           const QString& value) {
    const Change change = CAIRN_TRY(changeFor(snapshot, {file}, key, value));
    if (change.file != file)
        return failure(
            "usage", compose("%1 is chosen in a spec or a spack.yaml, and not in this file.", key),
            {file.id()});
    return change.edits;
}

} // namespace cairn
