#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// Everything that is wrong with a solution, found by evaluating each directive against it. It
/// shares no logic with the solver, and so can catch it out.
QStringList faultsIn(const Solution& solution, const Request& request, SitePackages& sitePackages);

} // namespace cairn::spack
