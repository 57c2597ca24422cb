#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// The problems for a recipe that asks for something that no repository has. Each names the
/// nearest that exist, and offers them.
Problem missingToolchain(const Easyconfig& recipe, EasyconfigLoader& loader);
Problem missingDependency(const Easyconfig& recipe, const Dependency& dependency,
                          EasyconfigLoader& loader);

/// Adds a fix if its edits could be worked out.
void offer(Problem& problem, const QString& title, const Result<TextEdits>& edits,
           bool automatic = false);

} // namespace cairn::easybuild
