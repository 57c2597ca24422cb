#include "core/spack/build/solved_graph.h"

#include "core/base/lists.h"
#include "core/spack/spec/graph_node.h"

namespace cairn::spack {
namespace {

Node plainNodeOf(const ConcreteNode& concrete) {
    QMap<QString, VariantValue> variants;
    for (const auto& [name, values] : concrete.attributes.variants.asKeyValueRange())
        variants[name] = variantValueOf(values);
    Node node = nodeOf(concrete.package->name, concrete.attributes.version.text(), concrete.hash,
                       variants, concrete.externalNode != nullptr);
    node.flavour = concrete.departures();
    node.file = concrete.package->file;
    return node;
}

} // namespace

QStringList SolvedNode::choices() const {
    QList<Setting> flags = concrete->flags;
    const Setting* reference = findBy(concrete->flags, &Setting::name, gitReferenceKey);
    flags.removeIf([](const Setting& flag) { return flag.name == gitReferenceKey; });
    QStringList words{(reference ? "@git." + reference->values.first() : "@") + '=' + version};
    for (const auto& [variant, values] : concrete->attributes.variants.asKeyValueRange()) {
        const Variant* declared = concrete->package->variant(variant);
        const bool isSeveral = declared ? declared->multi : values.size() > 1;
        words.append(Setting{.name = variant, .values = values, .exact = isSeveral}.toText());
    }
    return words + mapped(flags, &Setting::toText) << "target=" + platform().target;
}

void SolvedGraph::add(const std::shared_ptr<const Outcome>& outcome) {
    const Solution& solution = *outcome->solution;
    const auto placeOf = [&](qsizetype node) { return places.value(solution.nodes[node].hash); };
    for (const ConcreteNode& concrete : solution.nodes) {
        if (places.contains(concrete.hash))
            continue;
        Node node = plainNodeOf(concrete);
        node.edges = mapped(concrete.needs, [&](const ConcreteEdge& need) {
            return Edge{placeOf(need.to),
                        need.uses == Use::Build ? Edge::Kind::Build : Edge::Kind::Run};
        });
        places[concrete.hash] = nodes.size();
        nodes.append({node, outcome, &concrete});
    }
    for (const qsizetype root : mapped(solution.roots, placeOf)) {
        if (!roots.contains(root))
            roots.append(root);
    }
}

Graph SolvedGraph::toGraph() const {
    return {{nodes.begin(), nodes.end()}, roots};
}

} // namespace cairn::spack
