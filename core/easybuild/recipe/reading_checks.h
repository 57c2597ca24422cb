#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// What keeps a recipe from being understood: it fails to run, lacks a mandatory parameter, or
/// has a name, toolchain or dependency of the wrong shape.
Problems readingProblems(const Easyconfig& recipe, EasyconfigLoader& loader);

} // namespace cairn::easybuild
