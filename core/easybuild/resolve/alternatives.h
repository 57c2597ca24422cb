#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// True if a recipe can depend on something of this toolchain without mixing generations.
bool suits(const Easyconfig& recipe, const Toolchain& toolchain, EasyconfigLoader& loader);

/// A dependency changed to name `target`. It gives a toolchain only if the search needs one.
Dependency pointedAt(Dependency dependency, const Identity& target, const Easyconfig& recipe,
                     EasyconfigLoader& loader);

/// Up to three recipes that a missing dependency may have meant, the likeliest first.
QList<Identity> nearestTo(const Dependency& dependency, const Easyconfig& recipe,
                          EasyconfigLoader& loader);

/// The same for a missing toolchain.
QList<Toolchain> nearestTo(const Toolchain& toolchain, EasyconfigLoader& loader);

/// `NAME/VERSION` or `system`. One that has no recipe is refused with the nearest that do.
Result<Toolchain> existingToolchain(const QString& text, EasyconfigLoader& loader);

/// The toolchains that have a recipe, by name and then newest first.
QList<Toolchain> availableToolchains(EasyconfigLoader& loader);

} // namespace cairn::easybuild
