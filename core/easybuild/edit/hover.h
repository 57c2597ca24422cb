#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Describes the parameter, template, constant, dependency, toolchain or patch at the cursor.
HoverInfo hoverInRecipe(const Cursor& cursor, EasyconfigLoader& loader);

/// Describes the easystack entry at the cursor.
HoverInfo hoverInStack(const Cursor& cursor, EasyconfigLoader& loader);

/// These give the value of a template or a constant in this recipe, or say why it has no value.
QString templateText(const QString& name, const Easyconfig& recipe);
QString constantText(const Value& constant, const Easyconfig& recipe);

} // namespace cairn::easybuild
