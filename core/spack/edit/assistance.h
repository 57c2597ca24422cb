#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Completes directives, and the package names, versions and variants in the specs of a package.py
/// or a spack.yaml.
QList<Completion> completionsAt(const Cursor& cursor, PackageLoader& loader);

/// Describes the directive or patch at the cursor, or the package or variant in a spec.
HoverInfo hoverAt(const Cursor& cursor, PackageLoader& loader);

} // namespace cairn::spack
