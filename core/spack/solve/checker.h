#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// Returns the faults of a solution, found by evaluating the request and each directive on the
/// finished graph. The checker uses no literal and no code of the encoding, so it can catch a wrong
/// clause. Keep it independent. It shares SitePackages and NodeAttributes with the solver.
///
/// It does not check that the graph is optimal. Nor does it check sticky variants, virtuals that
/// are provided together, that C and C++ share a compiler, or that a root is preferred as provider.
QStringList faultsIn(const Solution& solution, const Request& request, SitePackages& sitePackages);

} // namespace cairn::spack
