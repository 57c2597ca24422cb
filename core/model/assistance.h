#pragma once

#include "core/base/problem.h"
#include "core/model/recipe.h"

namespace cairn {

/// A place in a recipe or a stack file, whose text may be half written.
struct Cursor {
    RecipeFile file;
    qsizetype offset = 0;
};

struct Completion {
    QString label;
    QString detail;
    TextEdit edit;
};

/// Describes the text at a cursor, for a tool tip and for going to its definition.
struct HoverInfo {
    QString text;
    std::optional<RecipeFile> target; ///< The dependency's recipe, or the patch.
};

} // namespace cairn
