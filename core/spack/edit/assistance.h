#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// Directives, and the names, versions and variants in the specs of a package or a spack.yaml.
QList<Completion> completionsAt(const Cursor& cursor, Library& library);

/// Of a directive, a patch, or a package or a variant in a spec.
Meaning meaningAt(const Cursor& cursor, Library& library);

} // namespace cairn::spack
