#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// True if a recipe can depend on something of this toolchain without mixing generations.
bool suits(const Easyconfig& recipe, const Toolchain& toolchain, EasyconfigLoader& loader);

/// Returns the dependency changed to name `target`. The result names a toolchain only if `target`
/// would not be found without it.
Dependency retargeted(Dependency dependency, const Identity& target, const Easyconfig& recipe,
                      EasyconfigLoader& loader);

/// Up to three recipes that a missing dependency may have meant, the likeliest first.
QList<Identity> nearestTo(const Dependency& dependency, const Easyconfig& recipe,
                          EasyconfigLoader& loader);

/// Returns the toolchains that a missing toolchain may have meant, the likeliest first.
QList<Toolchain> nearestTo(const Toolchain& toolchain, EasyconfigLoader& loader);

/// Parses `NAME/VERSION` or `system`. If the toolchain has no recipe, the error names the nearest
/// toolchains that have a recipe.
Result<Toolchain> existingToolchain(const QString& text, EasyconfigLoader& loader);

/// The toolchains that have a recipe, by name and then newest first.
QList<Toolchain> availableToolchains(EasyconfigLoader& loader);

} // namespace cairn::easybuild
