#pragma once

#include "core/spack/solve/feasibility_solver.h"

namespace cairn::spack {

/// Finds the graph that Spack would, and says what stands in the way if there is none.
///
/// It solves over a forecast of the packages. If the best graph then uses one that it has not read,
/// it reads that and starts again. Spack's closure is a thousand packages, and this is a tenth.
class Solver {
public:
    Solver(Universe& universe, Request request);

    Universe& universe() const { return m_universe; }
    const Request& request() const { return m_request; }
    const Forecast& forecast() const { return m_forecast; }

    /// The same input gives the same graph and hashes.
    std::optional<Solution> solve();

    /// For questions about a request that has no solution.
    Trials& trials();
    Trials::Question wholeRequest() const;

private:
    bool findsRouteToNewerRoot(const Solution& solution);

    Universe& m_universe;
    const Request m_request;
    Forecast m_forecast;
    std::optional<Trials> m_trials;
};

} // namespace cairn::spack
