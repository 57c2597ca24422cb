#include "core/spack/solve/solution.h"

#include "core/base/lists.h"
#include "core/spack/solve/node_flags.h"
#include "core/spack/solve/node_record.h"
#include "core/spack/solve/recipe_digest.h"

#include <future>

namespace cairn::spack {

QString ConcreteNode::departures() const {
    Spec changed;
    const NodeAttributes usual =
        NodeAttributes::completed(*package, attributes.version, {}, platform);
    for (const auto& [name, values] : attributes.variants.asKeyValueRange()) {
        const Variant* variant = package->variant(name);
        QStringList defaults = usual.variants.value(name, variant ? variant->defaults : values);
        defaults.sort();
        if (values != defaults)
            changed.settings.append({name, values});
    }
    changed.settings += flags;
    return changed.toText();
}

qsizetype Solution::add(const FixedNode& node, SitePackages& sitePackages) {
    if (const auto known = placesOfFixed.constFind(&node); known != placesOfFixed.constEnd())
        return *known;
    sitePackages.load(mapped(node.edges, [](const FixedEdge& edge) { return edge.to->name; }));
    ConcreteNode concrete{&sitePackages.packageOfFixed(node.name), node.externalNode,
                          node.attributes};
    concrete.platform = node.platform;
    concrete.prebuilt = node.prebuilt;
    if (node.prebuilt)
        concrete.flags = node.prebuilt->flags;
    for (const FixedEdge& edge : node.edges) {
        const auto asksFor = [&](const Dependency& line) {
            return (line.spec->name == edge.to->name || edge.virtuals.contains(line.spec->name)) &&
                   std::ranges::all_of(line.when, [&](const SharedSpec& spec) {
                       return sitePackages.fixedNodes().meets(node, *spec, false);
                   });
        };
        concrete.needs.append({add(*edge.to, sitePackages), edge.uses, edge.virtuals,
                               findBy(concrete.package->dependencies, asksFor, true)});
    }
    nodes.append(std::move(concrete));
    return placesOfFixed[&node] = nodes.size() - 1;
}

QList<qsizetype> Solution::withinReach(qsizetype node) const {
    QList<qsizetype> found{node};
    QSet<qsizetype> seen{node};
    for (qsizetype next = 0; next != found.size();) {
        for (const ConcreteEdge& need : nodes[found[next++]].needs) {
            if (need.uses.testAnyFlags(Use::Link | Use::Run) && !seen.contains(need.to))
                seen.insert(found.emplace_back(need.to));
        }
    }
    found.removeFirst();
    return found + filtered(mapped(nodes[node].needs, &ConcreteEdge::to),
                            [&](qsizetype direct) { return !seen.contains(direct); });
}

void Solution::computeHashes(const Request& request, const SitePackages& sitePackages) {
    // Reading the recipes for their digests takes as long as all the rest.
    const std::shared_future<QStringList> recipes =
        std::async(std::launch::async, recipeDigests, nodes, std::cref(sitePackages));
    const auto texts = canonicalTextsOf(nodes, sitePackages);
    assignFlags(*this, request, sitePackages, recipes);
    problems = assignRecords(*this, texts, sitePackages);
    for (qsizetype i = 0; i < nodes.size(); ++i)
        nodes[i].recipe = nodes[i].externalNode ? QString() : recipes.get()[i];
}

} // namespace cairn::spack
