#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// An easyconfig in the form that lists and `cairn dump` use, or why it cannot be read.
Result<Recipe> describe(const Easyconfig& recipe, RecipeFormat::Detail detail,
                        EasyconfigLoader& loader);

} // namespace cairn::easybuild
