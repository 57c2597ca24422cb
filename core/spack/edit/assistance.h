#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Directives, and the names, versions and variants in the specs of a package or a spack.yaml.
QList<Completion> completionsAt(const Cursor& cursor, PackageLoader& loader);

/// Of a directive, a patch, or a package or a variant in a spec.
HoverInfo hoverAt(const Cursor& cursor, PackageLoader& loader);

} // namespace cairn::spack
