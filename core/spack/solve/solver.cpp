#include "core/spack/solve/solver.h"

#include "core/base/lists.h"

namespace cairn::spack {

Solver::Solver(SitePackages& sitePackages, Request request)
    : m_sitePackages(sitePackages),
      m_request(std::move(request)),
      m_estimator(sitePackages, m_request) {}

std::optional<Solution> Solver::solve() {
    if (auto locked = lockedSolution())
        return locked;
    bool retried = false;
    bool triedNewerRoots = false;
    while (!m_sitePackages.stop().stop_requested()) {
        Encoding encoding(m_sitePackages, m_request, m_estimator.scope(),
                          GraphVariables::Purpose::Choosing);
        if (!encoding.optimise()) {
            // A ^dependency may still be reachable through an unloaded package. If so, the
            // feasibility solver's scope holds a real graph, so one retry is enough.
            if (retried || !feasibility().isPossible(wholeRequest()))
                return std::nullopt;
            retried = true;
            m_estimator = feasibility().estimator();
        } else if (const QStringList unloaded = encoding.unloadedInUse(); !unloaded.isEmpty()) {
            m_estimator.widen(unloaded);
        } else {
            Solution solution = encoding.solution();
            if (triedNewerRoots || !findsRouteToNewerRoot(solution)) {
                solution.computeHashes(m_request, m_sitePackages);
                return solution;
            }
            triedNewerRoots = true;
        }
    }
    return std::nullopt;
}

/// If a lock holds every root, there is nothing to choose.
std::optional<Solution> Solver::lockedSolution() {
    Solution solution;
    for (const RequestedSpec& requested : m_request) {
        if (requested.kind != RequestedSpec::Kind::Root)
            continue;
        const FixedNode* root = m_sitePackages.fixedNodes().stored(requested.lockedHash);
        if (!root)
            return std::nullopt;
        solution.roots.append(solution.add(*root, m_sitePackages));
    }
    solution.computeHashes(m_request, m_sitePackages);
    return solution;
}

QList<bool> Solver::selectRoots() {
    while (true) {
        Encoding encoding(m_sitePackages, m_request, m_estimator.scope(),
                          GraphVariables::Purpose::Selecting);
        if (!encoding.optimise())
            return {};
        const QStringList unloaded = encoding.unloadedInUse();
        if (unloaded.isEmpty())
            return encoding.pickedRoots();
        m_estimator.widen(unloaded);
    }
}

/// A root may have taken an old version only because that version has a loaded route to a
/// ^dependency. This asks whether any root can have a more preferred version. If one can, it widens
/// the scope and returns true, and the caller solves again.
bool Solver::findsRouteToNewerRoot(const Solution& solution) {
    const auto needsRoute = [](const UserConstraint& constraint) {
        return constraint.isDependency() && !constraint.node->direct;
    };
    if (std::ranges::none_of(constraintsOf(m_request), needsRoute))
        return false;
    Request request = m_request;
    QList<FeasibilitySolver::Question> questions;
    for (const qsizetype root : solution.roots) {
        const ConcreteNode& node = solution.nodes[root];
        QStringList newer;
        for (const Release& release : node.package->releases) {
            if (node.externalNode || node.prebuilt || release.version == node.attributes.version)
                break;
            newer.append('=' + release.version.text());
        }
        const auto versions = Versions::parse(newer.join(','));
        if (newer.isEmpty() || !versions)
            continue;
        request.append(
            {std::make_shared<Spec>(Spec{.name = node.package->name, .versions = *versions}),
             RequestedSpec::Kind::Somewhere});
        questions.append(
            {wholeRequest().constraints << constraintsOf(request.last()).first().assumption});
    }
    if (questions.isEmpty())
        return false;
    FeasibilitySolver feasibility(m_sitePackages, request, m_estimator,
                                  FeasibilitySolver::Depth::Everything);
    if (!feasibility.arePossible(questions).contains(true))
        return false;
    // The order of the names can change the scope, and a set has no order that lasts.
    QStringList read = feasibility.estimator().scope().read.values();
    read.sort();
    m_estimator.widen(read);
    return true;
}

FeasibilitySolver& Solver::feasibility() {
    if (!m_feasibility)
        m_feasibility.emplace(m_sitePackages, m_request, m_estimator,
                              FeasibilitySolver::Depth::Everything);
    return *m_feasibility;
}

FeasibilitySolver::Question Solver::wholeRequest() const {
    return {mapped(constraintsOf(m_request), &UserConstraint::assumption)};
}

} // namespace cairn::spack
