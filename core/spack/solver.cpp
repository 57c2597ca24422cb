#include "core/spack/solver.h"

#include "core/base/lists.h"

namespace cairn::spack {

Solver::Solver(Universe& universe, Request request)
    : m_universe(universe), m_request(std::move(request)), m_forecast(universe, m_request) {}

std::optional<Solution> Solver::solve() {
    bool retried = false;
    while (!m_universe.stop().stop_requested()) {
        Encoding encoding(m_universe, m_request, m_forecast.scope(), Space::Purpose::Choosing);
        if (!encoding.optimise()) {
            // A ^dependency may yet be reached through a package that has not been read.
            if (std::exchange(retried, true) || !trials().isPossible(wholeRequest()))
                return std::nullopt;
            m_forecast = trials().forecast();
        } else if (const QStringList unread = encoding.frontierUsed(); !unread.isEmpty()) {
            m_forecast.widen(unread);
        } else {
            Solution solution = encoding.solution();
            solution.seal(m_request, m_universe.platform());
            return solution;
        }
    }
    return std::nullopt;
}

Trials& Solver::trials() {
    if (!m_trials)
        m_trials.emplace(m_universe, m_request, m_forecast, Trials::Depth::Everything);
    return *m_trials;
}

Trials::Question Solver::wholeRequest() const {
    return {mapped(wishesOf(m_request), &Wish::premise)};
}

} // namespace cairn::spack
