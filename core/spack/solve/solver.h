#pragma once

#include "core/spack/solve/feasibility_solver.h"

namespace cairn::spack {

/// Finds the graph that Spack would, and says what stands in the way if there is none.
///
/// It solves over a forecast of the packages. If the best graph then uses one that it has not read,
/// it reads that and starts again. Spack's closure is a thousand packages, and this is a tenth.
class Solver {
public:
    Solver(SitePackages& sitePackages, Request request);

    SitePackages& sitePackages() const { return m_sitePackages; }
    const Request& request() const { return m_request; }
    const ScopeEstimator& estimator() const { return m_estimator; }

    /// The same input gives the same graph and hashes.
    std::optional<Solution> solve();

    /// For questions about a request that has no solution.
    FeasibilitySolver& feasibility();
    FeasibilitySolver::Question wholeRequest() const;

private:
    bool findsRouteToNewerRoot(const Solution& solution);

    SitePackages& m_sitePackages;
    const Request m_request;
    ScopeEstimator m_estimator;
    std::optional<FeasibilitySolver> m_feasibility;
};

} // namespace cairn::spack
