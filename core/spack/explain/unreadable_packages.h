#pragma once

#include "core/spack/solve/outcome.h"

namespace cairn::spack {

/// The solver goes round a package that cannot be read, with another provider, version or variant.
/// This reports each such package that the graph might otherwise have. The outcome must have a
/// solution.
Problems unreadablePackagesAvoided(Outcome& outcome);

} // namespace cairn::spack
