#include "core/spack/solve/lazy_constraints.h"

#include "core/spack/solve/grounding.h"

namespace cairn::spack {
namespace {

class CycleFinder {
public:
    explicit CycleFinder(const Formula& formula) : m_formula(formula) {}

    /// The edges of each cycle that the walks so far have closed.
    std::vector<Literals> cycles;

    void walk(const Candidate& node) {
        if (m_depths.contains(&node))
            return;
        m_depths[&node] = std::ssize(m_path);
        for (const Link& link : node.links) {
            if (!m_formula.holds(link.wanted))
                continue;
            for (const Target& target : link.targets) {
                if (m_formula.holds(target.taken))
                    follow(target);
            }
        }
        m_depths[&node] = finished;
    }

private:
    static constexpr qsizetype finished = -1;

    void follow(const Target& target) {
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

Shape::Shape(Space& space)
    : m_space(space),
      m_acyclic(space.literalOf({Premise::Kind::Acyclic})),
      m_unified(space.literalOf({Premise::Kind::Unified})) {}

bool Shape::mend() {
    bool mended = ruleOutGroundless(m_space);
    mended |= m_space.formula.holds(m_acyclic) && breakCycles();
    for (const auto& [name, twins] : m_space.named) {
        if (twins.size() > 1 && !m_keptApart.contains(name) && arePresentTogether(twins)) {
            m_keptApart.insert(name);
            keepApart(twins);
            mended = true;
        }
    }
    return mended;
}

bool Shape::breakCycles() {
    CycleFinder finder(m_space.formula);
    for (const Candidate& node : m_space.candidates) {
        if (m_space.formula.holds(node.present))
            finder.walk(node);
    }
    for (Literals& cycle : finder.cycles) {
        std::ranges::transform(cycle, cycle.begin(), std::negate());
        m_space.formula.requireIf(m_acyclic, std::move(cycle));
    }
    return !finder.cycles.empty();
}

bool Shape::arePresentTogether(const std::vector<Candidate*>& twins) const {
    return std::ranges::count_if(twins, [&](const Candidate* node) {
               return m_space.formula.holds(node->present);
           }) > 1;
}

/// What the roots link or run holds one of the twins at most, and so does all that any one node
/// has at hand while it is built.
void Shape::keepApart(const std::vector<Candidate*>& twins) {
    Formula& formula = m_space.formula;
    std::vector<Literals> groups(1);
    QHash<std::pair<const Candidate*, bool>, size_t> groupOf;
    for (Candidate* twin : twins) {
        QHash<std::pair<const Candidate*, bool>, Literal> brings{{{twin, true}, twin->present}};
        std::vector<const Candidate*> carriers{twin};
        const auto literalFor = [&](const Candidate* node, bool staying) {
            Literal& known = brings[{node, staying}];
            if (known != 0)
                return known;
            if (!groupOf.contains({node, staying})) {
                groupOf[{node, staying}] = groups.size();
                groups.emplace_back();
            }
            groups[groupOf[{node, staying}]].push_back(known = formula.fresh());
            if (staying)
                carriers.push_back(node);
            return known;
        };
        for (size_t next = 0; next != carriers.size();) {
            const Candidate* carrier = carriers[next++];
            const Literal carries = brings[{carrier, true}];
            for (const auto& [link, taken] : carrier->dependents) {
                if (link->stays != no)
                    formula.require({-carries, -taken, -link->stays, literalFor(link->from, true)});
                if (link->builds != no)
                    formula.require(
                        {-carries, -taken, -link->builds, literalFor(link->from, false)});
            }
        }
        const Literal inRoots = groups.front().emplace_back(formula.fresh());
        for (const Targets& picks : m_space.roots) {
            for (const Target& pick : picks)
                formula.require({-pick.taken, -brings.value({pick.to, true}, no), inRoots});
        }
    }
    for (const Literals& group : groups)
        formula.atMostOne(group, m_unified);
}

} // namespace cairn::spack
