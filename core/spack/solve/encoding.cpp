#include "core/spack/solve/encoding.h"

#include "core/base/lists.h"

namespace cairn::spack {

Encoding::Encoding(SitePackages& sitePackages, const Request& request, const Scope& scope,
                   GraphVariables::Purpose purpose)
    : m_variables(sitePackages, request, scope, purpose), m_lazyConstraints(m_variables) {
    sitePackages.loader().packageCache().countEncoding();
    Formula& formula = m_variables.formula;
    const bool asking = purpose == GraphVariables::Purpose::Asking;
    if (asking && !scope.everyRoute)
        m_anchored = formula.fresh();
    m_requirements = encodeDirectives(m_variables);
    std::ranges::copy(encodeRequest(m_variables, request, m_anchored),
                      std::back_inserter(m_requirements));
    encodeExtensions(m_variables);
    encodePlatforms(m_variables);
    encodeCompilers(m_variables);
    encodeVariants(m_variables);
    encodeSupport(m_variables);
    if (!asking)
        return;
    m_closed = formula.fresh();
    for (const Candidate& node : m_variables.candidates)
        formula.require({-m_closed, node.unloaded ? -node.present : yes});
    m_everyRule = formula.fresh();
    for (const Assumption& assumption : m_variables.assumptions())
        formula.require({-m_everyRule,
                         assumption.isUserConstraint() ? yes : m_variables.literalOf(assumption)});
}

bool Encoding::solve(const Literals& assumed) {
    while (m_variables.formula.solve(assumed)) {
        if (!m_lazyConstraints.addViolated())
            return true;
    }
    return false;
}

bool Encoding::hasModel(const Literals& assumed) {
    while (m_variables.formula.solveNearby(assumed)) {
        if (!m_lazyConstraints.addViolated())
            return true;
    }
    return false;
}

bool Encoding::optimise() {
    std::vector<Cost> levels = preferencesOf(m_variables);
    levels.insert(levels.begin(), m_requirements);
    if (m_variables.purpose == GraphVariables::Purpose::Selecting) {
        // The requirements and the roots' versions decide between equally many roots.
        levels.resize(2);
        Cost& leftOut = *levels.emplace(levels.begin());
        for (size_t root = 0; root < m_variables.roots.size(); ++root)
            leftOut.push_back({{{-m_variables.isPicked(root)}}});
    }
    const auto attempt = [this](const Literals& assumed) { return solve(assumed); };
    const auto settle = [&](const Cost& cost) {
        return minimise(m_variables.formula, cost, attempt);
    };
    return solve({}) && std::ranges::all_of(levels, settle) && solve({});
}

QStringList Encoding::unloadedInUse() const {
    QStringList names;
    for (const Candidate& node : m_variables.candidates) {
        if (node.unloaded && m_variables.formula.holds(node.present))
            names.append(node.name);
    }
    return names;
}

QList<bool> Encoding::pickedRoots() const {
    const auto holds = [&](Literal literal) { return m_variables.formula.holds(literal); };
    return mapped(m_variables.roots, [&](const EdgeVars& picks) {
        return std::ranges::any_of(picks, holds, &EdgeVar::taken);
    });
}

Solution Encoding::solution() {
    Solution solution;
    QHash<const Candidate*, qsizetype> done;
    for (const EdgeVars& picks : m_variables.roots) {
        for (const EdgeVar& pick : picks) {
            if (m_variables.formula.holds(pick.taken))
                solution.roots.append(readOut(*pick.to, solution, done));
        }
    }
    return solution;
}

/// Appends the node after its dependencies, and returns its index. The conditions that are read
/// here were all encoded before the solve, so GraphVariables::holds() finds them in its caches.
qsizetype Encoding::readOut(Candidate& node, Solution& solution,
                            QHash<const Candidate*, qsizetype>& done) {
    if (node.fixed)
        return solution.add(*node.fixed, m_variables.sitePackages);
    if (done.contains(&node))
        return done[&node];
    const auto holds = [&](Literal literal) { return m_variables.formula.holds(literal); };
    ConcreteNode concrete{node.package};
    concrete.platform = {std::ranges::find_if(node.systems, holds, &ValueVar::taken)->value,
                         std::ranges::find_if(node.targets, holds, &ValueVar::taken)->value};
    concrete.attributes.version =
        node.package->releases[std::ranges::count_if(node.versionOrder, holds) - 1].version;
    for (const auto& [name, variantVars] : node.variantsByName) {
        for (const auto& [text, value] : variantVars.values) {
            if (holds(value.taken))
                concrete.attributes.variants[name].append(text);
        }
    }
    for (const DependencyVars& needed : node.dependencies) {
        const auto target = std::ranges::find_if(needed.targets, holds, &EdgeVar::taken);
        if (target == needed.targets.end())
            continue;
        const qsizetype to = readOut(*target->to, solution, done);
        auto need = std::ranges::find(concrete.needs, to, &ConcreteEdge::to);
        if (need == concrete.needs.end())
            need = concrete.needs.insert(need, {to});
        if (needed.isVirtual)
            need->virtuals.append(needed.name);
        for (const Dependency* line : needed.lines) {
            if (!holds(m_variables.holds(node, line->when)))
                continue;
            need->uses |= line->uses;
            need->line = need->line ? need->line : line;
        }
    }
    solution.nodes.append(std::move(concrete));
    return done[&node] = solution.nodes.size() - 1;
}

} // namespace cairn::spack
