#include "core/spack/solve/solver.h"

#include "core/base/lists.h"

namespace cairn::spack {

Solver::Solver(Universe& universe, Request request)
    : m_universe(universe), m_request(std::move(request)), m_forecast(universe, m_request) {}

std::optional<Solution> Solver::solve() {
    bool retried = false;
    bool questioned = false;
    while (!m_universe.stop().stop_requested()) {
        Encoding encoding(m_universe, m_request, m_forecast.scope(), Space::Purpose::Choosing);
        if (!encoding.optimise()) {
            // A ^dependency may yet be reached through a package that has not been read.
            if (std::exchange(retried, true) || !trials().isPossible(wholeRequest()))
                return std::nullopt;
            m_forecast = trials().forecast();
        } else if (const QStringList unread = encoding.frontierUsed(); !unread.isEmpty()) {
            m_forecast.widen(unread);
        } else if (Solution solution = encoding.solution();
                   std::exchange(questioned, true) || !findsRouteToNewerRoot(solution)) {
            solution.seal(m_request, m_universe);
            return solution;
        }
    }
    return std::nullopt;
}

/// A root may have taken an old version only because that has a known route to a ^dependency.
bool Solver::findsRouteToNewerRoot(const Solution& solution) {
    const auto needsRoute = [](const Wish& wish) {
        return wish.isDependency() && !wish.node->direct;
    };
    if (std::ranges::none_of(wishesOf(m_request), needsRoute))
        return false;
    Request request = m_request;
    QList<Trials::Question> questions;
    for (const qsizetype root : solution.roots) {
        const Concrete& node = solution.nodes[root];
        QStringList newer;
        for (const Release& release : node.package->releases) {
            if (node.installed || release.version == node.traits.version)
                break;
            newer.append('=' + release.version.text());
        }
        const auto versions = Versions::parse(newer.join(','));
        if (newer.isEmpty() || !versions)
            continue;
        request.append(
            {std::make_shared<Spec>(Spec{.name = node.package->name, .versions = *versions}),
             Demand::Kind::Somewhere});
        questions.append({wholeRequest().wishes << wishesOf(request.last()).first().premise});
    }
    if (questions.isEmpty())
        return false;
    Trials trials(m_universe, request, m_forecast, Trials::Depth::Everything);
    if (!trials.arePossible(questions).contains(true))
        return false;
    m_forecast.widen(trials.forecast().scope().read.values());
    return true;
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
