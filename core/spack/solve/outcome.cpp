#include "core/spack/solve/outcome.h"

#include "core/base/lists.h"

namespace cairn::spack {
namespace {

bool isRootSpec(const RequestedSpec& requested) {
    return requested.kind == RequestedSpec::Kind::Root;
}

void addNodes(PrebuiltIndex& index, const Solution& solution) {
    for (const ConcreteNode& node : solution.nodes) {
        const auto edgeOf = [&](const ConcreteEdge& need) {
            return Prebuilt::Edge{solution.nodes[need.to].hash, need.uses, need.virtuals};
        };
        index.add({.hash = node.hash,
                   .name = node.package->name,
                   .attributes = node.attributes,
                   .platform = node.platform,
                   .flags = node.flags,
                   .edges = mapped(node.needs, edgeOf),
                   .record = node.record});
    }
}

/// Returns the hashes of the roots, and of all that they link or run.
QSet<QString> linkedIn(const Solution& solution) {
    QSet<qsizetype> linked(solution.roots.begin(), solution.roots.end());
    QSet<QString> hashes;
    for (qsizetype i = solution.nodes.size(); i-- > 0;) {
        if (!linked.contains(i))
            continue;
        hashes.insert(solution.nodes[i].hash);
        for (const ConcreteEdge& need : solution.nodes[i].needs) {
            if (need.uses.testAnyFlags(Use::Link | Use::Run))
                linked.insert(need.to);
        }
    }
    return hashes;
}

class GroupSolver {
public:
    GroupSolver(const Environment::Group& group, PackageLoader& loader, Offer offer)
        : m_group(group),
          m_loader(loader),
          m_offer(std::move(offer)),
          m_others(filtered(group.request, std::not_fn(isRootSpec))) {}

    Outcomes solve() {
        const Request roots = filtered(m_group.request, isRootSpec);
        const auto isFree = [](const RequestedSpec& root) { return root.lockedHash.isEmpty(); };
        if (m_group.unify == Environment::Unify::Always) {
            keep(solved(roots));
            return m_outcomes;
        }
        keep(solved(filtered(roots, std::not_fn(isFree))));
        if (m_group.unify == Environment::Unify::WhenPossible)
            solveInRounds(filtered(roots, isFree));
        else
            solveApart(filtered(roots, isFree));
        return m_outcomes;
    }

private:
    bool isStopped() const { return m_loader.context().stop.stop_requested(); }

    std::shared_ptr<Outcome> solved(const Request& roots) const {
        if (roots.isEmpty() || isStopped())
            return nullptr;
        return std::make_shared<Outcome>(m_loader, m_group.site, roots + m_others, m_offer);
    }

    void keep(const std::shared_ptr<Outcome>& outcome) {
        if (!outcome)
            return;
        outcome->group = m_group.name;
        m_outcomes.append(outcome);
    }

    void solveApart(const Request& roots) {
        for (const RequestedSpec& root : roots)
            keep(solved({root}));
    }

    /// Each round takes as many roots as one graph can hold, and may reuse all of earlier rounds.
    void solveInRounds(Request left) {
        while (auto outcome = solved(left)) {
            Request later;
            if (!outcome->solution && left.size() > 1) {
                const QList<bool> picked = outcome->solver.selectRoots();
                if (!picked.contains(true))
                    return solveApart(left);
                Request now;
                for (qsizetype i = 0; i < left.size(); ++i)
                    (picked[i] ? now : later).append(left[i]);
                outcome = solved(now);
            }
            keep(outcome);
            if (outcome && outcome->solution && !later.isEmpty()) {
                addNodes(m_offer.nodes, *outcome->solution);
                for (const ConcreteNode& node : std::as_const(outcome->solution->nodes))
                    m_offer.needed.insert(node.hash);
            }
            left = later;
        }
    }

    const Environment::Group& m_group;
    PackageLoader& m_loader;
    Offer m_offer;
    const Request m_others;
    Outcomes m_outcomes;
};

} // namespace

Outcome::Outcome(PackageLoader& loader, const Site& site, const Request& request,
                 const Offer& offer)
    : sitePackages(loader, site, request, offer),
      solver(sitePackages, request),
      solution(solver.solve()) {}

Outcomes solveEnvironment(const Environment& environment, PackageLoader& loader,
                          const Offer& offer) {
    loader.packageCache().countSolve();
    Outcomes outcomes;
    QSet<QString> failed;
    for (const Environment::Group& group : environment.groups) {
        if (std::ranges::any_of(group.needs,
                                [&](const QString& one) { return failed.contains(one); })) {
            failed.insert(group.name);
            continue;
        }
        Offer own = offer;
        for (const auto& earlier : std::as_const(outcomes)) {
            if (group.needs.contains(earlier->group)) {
                addNodes(own.nodes, *earlier->solution);
                own.needed += linkedIn(*earlier->solution);
            }
        }
        for (const auto& outcome : GroupSolver(group, loader, own).solve()) {
            outcomes.append(outcome);
            if (!outcome->solution)
                failed.insert(group.name);
        }
    }
    return outcomes;
}

} // namespace cairn::spack
