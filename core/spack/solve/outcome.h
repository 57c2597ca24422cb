#pragma once

#include "core/spack/config/environment.h"
#include "core/spack/solve/solver.h"

namespace cairn::spack {

/// One request with its solution, and the packages that the solution points into.
struct Outcome {
    Outcome(PackageLoader& loader, const Site& site, const Request& request,
            const Offer& offer = {});

    SitePackages sitePackages;
    Solver solver;
    std::optional<Solution> solution; ///< Absent if the request cannot be met.
    QString group;                    ///< The name of the group that its roots are from.
};

using Outcomes = QList<std::shared_ptr<Outcome>>;

/// Solves each group after those that it needs. A group gets one outcome, or several if its `unify`
/// allows that. A group that needs one with no solution gets no outcome.
Outcomes solveEnvironment(const Environment& environment, PackageLoader& loader,
                          const Offer& offer = {});

} // namespace cairn::spack
