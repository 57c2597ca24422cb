#pragma once

#include "core/spack/config/environment.h"
#include "core/spack/solve/solver.h"

namespace cairn::spack {

/// One request with its solution, and the packages that the solution points into.
struct Outcome {
    Outcome(PackageLoader& loader, const Site& site, const Request& request);

    SitePackages sitePackages;
    Solver solver;
    std::optional<Solution> solution; ///< Absent if the request cannot be met.
};

using Outcomes = QList<std::shared_ptr<Outcome>>;

/// Gives one outcome for all the roots, or one for each group of roots if `unify` allows groups.
Outcomes solveEnvironment(const Environment& environment, PackageLoader& loader);

} // namespace cairn::spack
