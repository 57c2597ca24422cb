#include "core/spack/solve/lazy_constraints.h"

#include "core/spack/solve/grounding.h"

namespace cairn::spack {
namespace {

/// CycleFinder searches the taken edges of the latest model depth-first, and records a cycle for
/// each back edge.
class CycleFinder {
public:
    explicit CycleFinder(const Formula& formula) : m_formula(formula) {}

    /// Each entry holds the edge literals of one cycle.
    std::vector<Literals> cycles;

    void walk(const Candidate& node) {
        if (m_depths.contains(&node))
            return;
        m_depths[&node] = std::ssize(m_path);
        for (const DependencyVars& needed : node.dependencies) {
            if (!m_formula.holds(needed.wanted))
                continue;
            for (const EdgeVar& target : needed.targets) {
                if (m_formula.holds(target.taken))
                    follow(target);
            }
        }
        m_depths[&node] = finished;
    }

private:
    static constexpr qsizetype finished = -1;

    void follow(const EdgeVar& target) {
        m_path.push_back(target.taken);
        if (const qsizetype depth = m_depths.value(target.to, finished); depth != finished)
            cycles.emplace_back(m_path.begin() + depth, m_path.end());
        walk(*target.to);
        m_path.pop_back();
    }

    const Formula& m_formula;
    QHash<const Candidate*, qsizetype> m_depths;
    Literals m_path;
};

} // namespace

LazyConstraints::LazyConstraints(GraphVariables& variables)
    : m_variables(variables),
      m_acyclic(variables.literalOf({Assumption::Kind::Acyclic})),
      m_unified(variables.literalOf({Assumption::Kind::Unified})) {}

bool LazyConstraints::addViolated() {
    bool added = ruleOutGroundless(m_variables);
    added |= m_variables.formula.holds(m_acyclic) && breakCycles();
    for (const auto& [name, duplicates] : m_variables.named) {
        if (duplicates.size() > 1 && !m_keptApart.contains(name) &&
            arePresentTogether(duplicates)) {
            m_keptApart.insert(name);
            keepApart(duplicates);
            added = true;
        }
    }
    return added;
}

/// Adds a clause for each cycle that is found: at least one of its edges is not taken.
bool LazyConstraints::breakCycles() {
    CycleFinder finder(m_variables.formula);
    for (const Candidate& node : m_variables.candidates) {
        if (m_variables.formula.holds(node.present))
            finder.walk(node);
    }
    for (Literals& cycle : finder.cycles) {
        std::ranges::transform(cycle, cycle.begin(), std::negate());
        m_variables.formula.requireIf(m_acyclic, std::move(cycle));
    }
    return !finder.cycles.empty();
}

bool LazyConstraints::arePresentTogether(const std::vector<Candidate*>& duplicates) const {
    return std::ranges::count_if(duplicates, [&](const Candidate* node) {
               return m_variables.formula.holds(node->present);
           }) > 1;
}

/// Encodes Spack's unification sets for the candidates of one name. The roots, with all that they
/// link or run, contain at most one of the candidates. So do the build dependencies of each node,
/// with all that they link or run. One call covers all later models.
///
/// Any two candidates differ in some bit of their indexes. So it is enough to keep apart, for each
/// bit, the candidates that have it and those that lack it.
void LazyConstraints::keepApart(const std::vector<Candidate*>& duplicates) {
    for (size_t bit = 1; bit < duplicates.size(); bit *= 2) {
        std::array<std::vector<const Candidate*>, 2> sides;
        for (size_t index = 0; index < duplicates.size(); ++index)
            sides[(index & bit) == 0 ? 0 : 1].push_back(duplicates[index]);
        keepSidesApart(sides);
    }
}

/// For each side, `brings[{node, true}]` is implied when the node is on the side or reaches it by
/// link and run edges. `brings[{node, false}]` is implied when a build dependency of the node
/// brings the side. Each group gathers these literals for one node, or for the roots, and allows at
/// most one. The converse is not needed, since a true literal only restricts a model.
void LazyConstraints::keepSidesApart(const std::array<std::vector<const Candidate*>, 2>& sides) {
    Formula& formula = m_variables.formula;
    std::vector<Literals> groups(1);
    QHash<std::pair<const Candidate*, bool>, size_t> groupOf;
    for (std::vector<const Candidate*> carriers : sides) {
        QHash<std::pair<const Candidate*, bool>, Literal> brings;
        for (const Candidate* duplicate : carriers)
            brings[{duplicate, true}] = duplicate->present;
        const auto literalFor = [&](const Candidate* node, bool linkOrRunOnly) {
            Literal& known = brings[{node, linkOrRunOnly}];
            if (known != 0)
                return known;
            if (!groupOf.contains({node, linkOrRunOnly})) {
                groupOf[{node, linkOrRunOnly}] = groups.size();
                groups.emplace_back();
            }
            groups[groupOf[{node, linkOrRunOnly}]].push_back(known = formula.fresh());
            if (linkOrRunOnly)
                carriers.push_back(node);
            return known;
        };
        for (size_t next = 0; next != carriers.size();) {
            const Candidate* carrier = carriers[next++];
            const Literal carries = brings[{carrier, true}];
            for (const auto& [needed, taken] : carrier->dependents) {
                if (needed->linkOrRun != no)
                    formula.require(
                        {-carries, -taken, -needed->linkOrRun, literalFor(needed->from, true)});
                if (needed->builds != no)
                    formula.require(
                        {-carries, -taken, -needed->builds, literalFor(needed->from, false)});
            }
        }
        const Literal inRoots = groups.front().emplace_back(formula.fresh());
        for (const EdgeVars& picks : m_variables.roots) {
            for (const EdgeVar& pick : picks)
                formula.require({-pick.taken, -brings.value({pick.to, true}, no), inRoots});
        }
    }
    for (const Literals& group : groups)
        formula.atMostOne(group, m_unified);
}

} // namespace cairn::spack
