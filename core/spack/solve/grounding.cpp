#include "core/spack/solve/grounding.h"

namespace cairn::spack {
namespace {

/// What can be reached from some nodes in the latest solution, by any edge or by those that stay.
class Ground {
public:
    Ground(Space& space, QList<const Candidate*> starts, bool staying)
        : m_space(space), m_staying(staying), m_reached(starts.begin(), starts.end()) {
        while (!starts.isEmpty()) {
            for (const Link& link : starts.takeLast()->links) {
                if (!holds(link.wanted) || (staying && !holds(link.stays)))
                    continue;
                for (const Target& target : link.targets) {
                    if (holds(target.taken) && !m_reached.contains(target.to))
                        m_reached.insert(starts.emplace_back(target.to));
                }
            }
        }
    }

    /// `claimOf` gives the literal that says that a node is reached, and `besides` gives what makes
    /// it so with no edge.
    bool ruleOut(const std::function<Literal(const Candidate&)>& claimOf,
                 const std::function<Literals(const Candidate&)>& besides) {
        QSet<const Candidate*> done;
        for (const Candidate& node : m_space.candidates) {
            if (m_reached.contains(&node) || done.contains(&node) || !holds(claimOf(node)))
                continue;
            Literals ways;
            const QList<const Candidate*> island = islandAbove(node, ways);
            for (const Candidate* member : island)
                std::ranges::copy(besides(*member), std::back_inserter(ways));
            const Literal entered = m_space.formula.any(std::move(ways));
            for (const Candidate* member : island) {
                m_space.formula.require({-claimOf(*member), entered});
                done.insert(member);
            }
        }
        return !done.isEmpty();
    }

private:
    bool holds(Literal literal) const { return m_space.formula.holds(literal); }

    /// The nodes out of reach that could lead to this one. `bridges` gets the edges into them.
    QList<const Candidate*> islandAbove(const Candidate& node, Literals& bridges) const {
        QList<const Candidate*> island{&node};
        QSet<const Candidate*> seen{&node};
        for (qsizetype next = 0; next != island.size();) {
            for (const auto& [link, taken] : island[next++]->dependents) {
                const Literal edge = m_space.formula.both(taken, m_staying ? link->stays : yes);
                if (m_reached.contains(link->from))
                    bridges.push_back(edge);
                else if (edge != no && !seen.contains(link->from))
                    seen.insert(island.emplace_back(link->from));
            }
        }
        return island;
    }

    Space& m_space;
    bool m_staying;
    QSet<const Candidate*> m_reached;
};

bool ruleOutNodes(Space& space) {
    const auto holds = [&](Literal literal) { return space.formula.holds(literal); };
    QList<const Candidate*> roots;
    for (const Candidate& node : space.candidates) {
        if (std::ranges::any_of(node.reasons, holds))
            roots.append(&node);
    }
    return Ground(space, roots, false).ruleOut(&Candidate::present, &Candidate::reasons);
}

bool ruleOutPaths(Space& space, const Candidate& from, bool staying) {
    const QHash<const Candidate*, Literal> paths = space.pathsFrom(from, staying);
    return !paths.isEmpty() &&
           Ground(space, {&from}, staying)
               .ruleOut([&](const Candidate& to) { return paths.value(&to, no); },
                        [](const Candidate&) { return Literals(); });
}

} // namespace

bool ruleOutGroundless(Space& space) {
    bool found = ruleOutNodes(space);
    for (const Candidate& from : space.candidates) {
        for (const bool staying : {false, true})
            found |= ruleOutPaths(space, from, staying);
    }
    return found;
}

} // namespace cairn::spack
