#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// These report a toolchain or a dependency that no repository has. Each problem names the nearest
/// existing recipes, and offers them as fixes.
Problem missingToolchain(const Easyconfig& recipe, EasyconfigLoader& loader);
Problem missingDependency(const Easyconfig& recipe, const Dependency& dependency,
                          EasyconfigLoader& loader);

/// Adds a fix if its edits could be worked out.
void offer(Problem& problem, const QString& title, const Result<TextEdits>& edits,
           bool automatic = false);

/// Offers to carry a version through the graph. `key` names the software as in VersionChoices.
/// Nothing is offered for a toolchain.
void offerUpgrade(Problem& problem, const QString& key, const QString& version);

} // namespace cairn::easybuild
