#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Parameters, constants, templates, easyblocks, and the dependencies that the toolchain can use.
QList<Completion> completeRecipe(const Cursor& cursor, EasyconfigLoader& loader);

/// The file names of recipes.
QList<Completion> completeStack(const Cursor& cursor, const EasyconfigLoader& loader);

} // namespace cairn::easybuild
