#include "core/spack/solve/encoding.h"

#include "core/base/lists.h"

namespace cairn::spack {

Encoding::Encoding(Universe& universe, const Request& request, const Scope& scope,
                   Space::Purpose purpose)
    : m_space(universe, request, scope, purpose), m_shape(m_space) {
    Formula& formula = m_space.formula;
    const bool asking = purpose == Space::Purpose::Asking;
    if (asking && !scope.everyRoute)
        m_anchored = formula.fresh();
    m_requirements = encodeDirectives(m_space);
    encodeRequest(m_space, request, m_anchored);
    encodeVariants(m_space);
    encodeSupport(m_space);
    if (!asking)
        return;
    m_closed = formula.fresh();
    for (const Candidate& node : m_space.candidates)
        formula.require({-m_closed, node.frontier ? -node.present : yes});
    m_everyRule = formula.fresh();
    for (const Premise& premise : m_space.premises())
        formula.require({-m_everyRule, premise.isWish() ? yes : m_space.literalOf(premise)});
}

bool Encoding::solve(const Literals& assumptions) {
    while (m_space.formula.solve(assumptions)) {
        if (!m_shape.mend())
            return true;
    }
    return false;
}

bool Encoding::optimise() {
    std::vector<Cost> levels = preferencesOf(m_space);
    levels.insert(levels.begin(), m_requirements);
    const auto attempt = [this](const Literals& assumptions) { return solve(assumptions); };
    const auto settle = [&](const Cost& cost) { return minimise(m_space.formula, cost, attempt); };
    return solve({}) && std::ranges::all_of(levels, settle) && solve({});
}

QStringList Encoding::frontierUsed() const {
    QStringList names;
    for (const Candidate& node : m_space.candidates) {
        if (node.frontier && m_space.formula.holds(node.present))
            names.append(node.name);
    }
    return names;
}

Solution Encoding::solution() {
    Solution solution;
    QHash<const Candidate*, qsizetype> done;
    for (const Targets& picks : m_space.roots) {
        for (const Target& pick : picks) {
            if (m_space.formula.holds(pick.taken))
                solution.roots.append(readOut(*pick.to, solution, done));
        }
    }
    return solution;
}

qsizetype Encoding::readOut(Candidate& node, Solution& solution,
                            QHash<const Candidate*, qsizetype>& done) {
    if (done.contains(&node))
        return done[&node];
    const auto holds = [&](Literal literal) { return m_space.formula.holds(literal); };
    Concrete concrete{node.package, node.installed};
    if (node.installed)
        concrete.traits = node.installed->traits;
    else
        concrete.traits.version =
            node.package->releases[std::ranges::count_if(node.worse, holds) - 1].version;
    for (const auto& [name, dial] : node.dials) {
        for (const auto& [text, value] : dial.values) {
            if (holds(value.taken))
                concrete.traits.variants[name].append(text);
        }
    }
    for (const Link& link : node.links) {
        const auto target = std::ranges::find_if(link.targets, holds, &Target::taken);
        if (target == link.targets.end())
            continue;
        const qsizetype to = readOut(*target->to, solution, done);
        auto need = std::ranges::find(concrete.needs, to, &Need::to);
        if (need == concrete.needs.end())
            need = concrete.needs.insert(need, {to});
        if (link.isVirtual)
            need->virtuals.append(link.name);
        for (const Dependency* line : link.lines) {
            if (!holds(m_space.holds(node, line->when)))
                continue;
            need->uses |= line->uses;
            need->line = need->line ? need->line : line;
        }
    }
    solution.nodes.append(std::move(concrete));
    return done[&node] = solution.nodes.size() - 1;
}

} // namespace cairn::spack
