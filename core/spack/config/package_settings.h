#pragma once

#include "core/spack/config/site.h"

namespace cairn::spack {

/// Reads `packages:` of the site's settings into Site::packages.
void readPackageSettings(Site& site);

/// Turns the entries of `compilers:`, from before Spack 1.0, into externals. As in Spack, they
/// count only if `packages:` has no compiler.
void convertOldCompilers(Site& site, const HostFacts& host);

} // namespace cairn::spack
