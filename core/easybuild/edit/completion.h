#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Completes parameters, constants, templates, easyblocks and the dependencies that the recipe's
/// toolchain can use.
QList<Completion> completeRecipe(const Cursor& cursor, EasyconfigLoader& loader);

/// Completes the file names of recipes in an easystack.
QList<Completion> completeStack(const Cursor& cursor, const EasyconfigLoader& loader);

} // namespace cairn::easybuild
