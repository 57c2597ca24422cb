#include "core/spack/solve/satisfies.h"

#include "core/base/lists.h"
#include "core/spack/solve/node_flags.h"

namespace cairn::spack {
namespace {

class Matcher {
public:
    Matcher(const Solution& solution, const SitePackages& sitePackages)
        : m_solution(solution), m_sitePackages(sitePackages) {}

    bool matches(qsizetype index, const Spec& spec) const {
        const ConcreteNode& node = m_solution.nodes[index];
        const bool isOwn = spec.name.isEmpty() || spec.name == node.package->name;
        const auto isSet = [&](const Setting& setting) { return has(node, setting); };
        const auto isBelow = [&](const Spec& dependency) { return needs(index, dependency); };
        return (isOwn ? spec.versions.contains(node.attributes.version) : provides(index, spec)) &&
               std::ranges::all_of(spec.settings, isSet) &&
               std::ranges::all_of(spec.dependencies, isBelow);
    }

private:
    static bool has(const ConcreteNode& node, const Setting& setting) {
        if (!isNodeFlag(setting))
            return node.attributes.have(setting, node.platform);
        const Setting* own = findBy(node.flags, &Setting::name, setting.name);
        if (!own || setting.values == QStringList{"*"})
            return own != nullptr;
        const QStringList words = wordsOf(*own);
        return std::ranges::all_of(wordsOf(setting),
                                   [&](const QString& word) { return words.contains(word); });
    }

    bool provides(qsizetype index, const Spec& wanted) const {
        const auto fits = [&](const SharedSpec& provided) {
            return provided->name == wanted.name && provided->versions.overlaps(wanted.versions);
        };
        return std::ranges::any_of(
            m_solution.nodes[index].package->provisions, [&](const ProvidesDirective& line) {
                return std::ranges::any_of(line.virtuals, fits) &&
                       satisfies(m_solution, index, line.when, m_sitePackages);
            });
    }

    bool needs(qsizetype index, const Spec& dependency) const {
        if (const auto isHosts = m_sitePackages.isHostCompiler(dependency))
            return *isHosts;
        if (dependency.when && !matches(index, *dependency.when))
            return true;
        const auto fits = [&](const ConcreteEdge& edge) { return leadsTo(edge, dependency); };
        if (std::ranges::any_of(m_solution.nodes[index].needs, fits))
            return true;
        return !dependency.direct &&
               std::ranges::any_of(runtimeEdgesBelow(m_solution, index),
                                   [&](const ConcreteEdge* edge) { return fits(*edge); });
    }

    bool leadsTo(const ConcreteEdge& edge, const Spec& dependency) const {
        const auto isOnEdge = [&](const QString& name) { return edge.virtuals.contains(name); };
        return (m_solution.nodes[edge.to].package->name == dependency.name ||
                isOnEdge(dependency.name)) &&
               dependency.allowsEdge(edge.uses) &&
               std::ranges::all_of(dependency.virtuals, isOnEdge) && matches(edge.to, dependency);
    }

    const Solution& m_solution;
    const SitePackages& m_sitePackages;
};

} // namespace

bool satisfies(const Solution& solution, qsizetype node, const Spec& spec,
               const SitePackages& sitePackages) {
    return Matcher(solution, sitePackages).matches(node, spec);
}

bool satisfies(const Solution& solution, qsizetype node, const Condition& condition,
               const SitePackages& sitePackages) {
    return std::ranges::all_of(condition, [&](const SharedSpec& spec) {
        return satisfies(solution, node, *spec, sitePackages);
    });
}

QList<const ConcreteEdge*> runtimeEdgesBelow(const Solution& solution, qsizetype node) {
    QList<const ConcreteEdge*> edges;
    QList<qsizetype> reached{node};
    QList<bool> isReached(solution.nodes.size());
    for (qsizetype next = 0; next < reached.size(); ++next) {
        for (const ConcreteEdge& edge : solution.nodes[reached[next]].needs) {
            if (!edge.uses.testAnyFlags(Use::Link | Use::Run))
                continue;
            edges.append(&edge);
            if (!std::exchange(isReached[edge.to], true))
                reached.append(edge.to);
        }
    }
    return edges;
}

} // namespace cairn::spack
