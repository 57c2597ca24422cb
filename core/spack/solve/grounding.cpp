#include "core/spack/solve/grounding.h"

namespace cairn::spack {
namespace {

/// ReachedNodes holds the candidates that the latest model really reaches from some start nodes, by
/// any edges or by link and run edges only.
class ReachedNodes {
public:
    ReachedNodes(GraphVariables& variables, QList<const Candidate*> starts, bool linkOrRunOnly)
        : m_variables(variables),
          m_linkOrRunOnly(linkOrRunOnly),
          m_reached(starts.begin(), starts.end()) {
        while (!starts.isEmpty()) {
            for (const DependencyVars& needed : starts.takeLast()->dependencies) {
                if (!holds(needed.wanted) || (linkOrRunOnly && !holds(needed.linkOrRun)))
                    continue;
                for (const EdgeVar& target : needed.targets) {
                    if (holds(target.taken) && !m_reached.contains(target.to))
                        m_reached.insert(starts.emplace_back(target.to));
                }
            }
        }
    }

    /// Adds a loop formula for each node that the model claims to reach but does not. `claimOf`
    /// gives the literal of that claim, and `besides` gives the literals that support it without an
    /// edge.
    bool ruleOut(const std::function<Literal(const Candidate&)>& claimOf,
                 const std::function<Literals(const Candidate&)>& besides) {
        QSet<const Candidate*> done;
        for (const Candidate& node : m_variables.candidates) {
            if (m_reached.contains(&node) || done.contains(&node) || !holds(claimOf(node)))
                continue;
            Literals ways;
            const QList<const Candidate*> unfounded = unfoundedSetOf(node, ways);
            for (const Candidate* member : unfounded)
                std::ranges::copy(besides(*member), std::back_inserter(ways));
            const Literal entered = m_variables.formula.any(std::move(ways));
            for (const Candidate* member : unfounded) {
                m_variables.formula.require({-claimOf(*member), entered});
                done.insert(member);
            }
        }
        return !done.isEmpty();
    }

private:
    bool holds(Literal literal) const { return m_variables.formula.holds(literal); }

    /// Returns the node and all unreached candidates that could lead to it through unreached
    /// candidates. `entries` receives the possible edges from reached candidates into that set.
    QList<const Candidate*> unfoundedSetOf(const Candidate& node, Literals& entries) const {
        QList<const Candidate*> unfounded{&node};
        QSet<const Candidate*> seen{&node};
        for (qsizetype next = 0; next != unfounded.size();) {
            for (const auto& [needed, taken] : unfounded[next++]->dependents) {
                const Literal edge =
                    m_variables.formula.both(taken, m_linkOrRunOnly ? needed->linkOrRun : yes);
                if (m_reached.contains(needed->from))
                    entries.push_back(edge);
                else if (edge != no && !seen.contains(needed->from))
                    seen.insert(unfounded.emplace_back(needed->from));
            }
        }
        return unfounded;
    }

    GraphVariables& m_variables;
    bool m_linkOrRunOnly;
    QSet<const Candidate*> m_reached;
};

bool ruleOutNodes(GraphVariables& variables) {
    const auto holds = [&](Literal literal) { return variables.formula.holds(literal); };
    QList<const Candidate*> roots;
    for (const Candidate& node : variables.candidates) {
        if (std::ranges::any_of(node.reasons, holds))
            roots.append(&node);
    }
    return ReachedNodes(variables, roots, false).ruleOut(&Candidate::present, &Candidate::reasons);
}

bool ruleOutPaths(GraphVariables& variables, const Candidate& from, bool linkOrRunOnly) {
    const QHash<const Candidate*, Literal> paths = variables.pathsFrom(from, linkOrRunOnly);
    return !paths.isEmpty() &&
           ReachedNodes(variables, {&from}, linkOrRunOnly)
               .ruleOut([&](const Candidate& to) { return paths.value(&to, no); },
                        [](const Candidate&) { return Literals(); });
}

} // namespace

bool ruleOutGroundless(GraphVariables& variables) {
    bool found = ruleOutNodes(variables);
    for (const Candidate& from : variables.candidates) {
        for (const bool linkOrRunOnly : {false, true})
            found |= ruleOutPaths(variables, from, linkOrRunOnly);
    }
    return found;
}

} // namespace cairn::spack
