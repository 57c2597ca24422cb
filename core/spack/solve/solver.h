// This folder turns a Request into a Solution. SitePackages adapts the packages to the site,
// ScopeEstimator picks the packages to load, and Encoding turns those into one SAT instance. Solver
// optimises that instance, and FeasibilitySolver answers questions about it. docs/solver.md gives
// an overview and an example.
//
// Three invariants hold. An unloaded package is encoded as more permissive than the real package
// (see Encoding). A Solution contains no unloaded package. The same input gives the same graph and
// the same hashes, so no variable or clause may be made in the order of a QHash or a QSet.
#pragma once

#include "core/spack/solve/feasibility_solver.h"

namespace cairn::spack {

/// Solver finds the graph that Spack would prefer, and loads packages lazily. A package's possible
/// dependencies often reach a thousand packages, while a graph uses about a tenth of them.
///
/// Solver optimises over an estimated scope. If the best model uses unloaded packages, Solver loads
/// them and encodes the request again. The scope only grows, so the loop ends.
class Solver {
public:
    Solver(SitePackages& sitePackages, Request request);

    SitePackages& sitePackages() const { return m_sitePackages; }
    const Request& request() const { return m_request; }
    const ScopeEstimator& estimator() const { return m_estimator; }

    /// Returns nothing if no graph satisfies the request, or if a stop was requested.
    std::optional<Solution> solve();

    /// Tells for each root whether it is among the most roots that one graph can hold.
    QList<bool> selectRoots();

    /// Returns the solver that explains a refusal. It is made on first use.
    FeasibilitySolver& feasibility();
    FeasibilitySolver::Question wholeRequest() const;

private:
    std::optional<Solution> lockedSolution();
    bool findsRouteToNewerRoot(const Solution& solution);

    SitePackages& m_sitePackages;
    const Request m_request;
    ScopeEstimator m_estimator;
    std::optional<FeasibilitySolver> m_feasibility;
};

} // namespace cairn::spack
