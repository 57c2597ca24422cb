#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// True if a recipe can depend on something of this toolchain without mixing generations.
bool suits(const Easyconfig& recipe, const Toolchain& toolchain, Library& library);

/// A dependency changed to name `target`. It gives a toolchain only if the search needs one.
Dependency pointedAt(Dependency dependency, const Identity& target, const Easyconfig& recipe,
                     Library& library);

/// Up to three recipes that a missing dependency may have meant, the likeliest first.
QList<Identity> nearestTo(const Dependency& dependency, const Easyconfig& recipe, Library& library);

/// The same for a missing toolchain.
QList<Toolchain> nearestTo(const Toolchain& toolchain, Library& library);

/// `NAME/VERSION` or `system`. One that has no recipe is refused with the nearest that do.
Result<Toolchain> existingToolchain(const QString& text, Library& library);

/// The toolchains that have a recipe, by name and then newest first.
QList<Toolchain> availableToolchains(Library& library);

} // namespace cairn::easybuild
