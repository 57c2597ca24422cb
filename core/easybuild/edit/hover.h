#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Of a parameter, a template, a constant, a dependency, the toolchain or a patch.
HoverInfo hoverInRecipe(const Cursor& cursor, EasyconfigLoader& loader);

/// Of an entry.
HoverInfo hoverInStack(const Cursor& cursor, EasyconfigLoader& loader);

/// A template's or a constant's value in this recipe, or why it has none.
QString templateText(const QString& name, const Easyconfig& recipe);
QString constantText(const Value& constant, const Easyconfig& recipe);

} // namespace cairn::easybuild
