#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// An easyconfig in the form that lists use, or why it cannot be read.
Result<Recipe> describe(const Easyconfig& recipe, RecipeFormat::Detail detail,
                        EasyconfigLoader& loader);

/// An easyconfig as `cairn dump` prints it, or why it cannot be read.
Result<QJsonObject> dumpOf(const Easyconfig& recipe, EasyconfigLoader& loader);

} // namespace cairn::easybuild
