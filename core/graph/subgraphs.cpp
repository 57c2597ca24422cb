#include "core/graph/subgraphs.h"

#include <algorithm>

namespace cairn {

NodeSet setOf(const Graph& graph, const QList<qsizetype>& nodes) {
    NodeSet set(graph.nodes.size());
    for (const qsizetype node : nodes)
        set.setBit(node);
    return set;
}

QList<qsizetype> membersOf(const NodeSet& set) {
    QList<qsizetype> members;
    for (qsizetype i = 0; i < set.size(); ++i) {
        if (set[i])
            members.append(i);
    }
    return members;
}

// A node comes after its dependencies, so one pass in the right direction reaches everything.

NodeSet below(const Graph& graph, NodeSet nodes, const std::function<bool(const Edge&)>& follows) {
    for (qsizetype i = graph.nodes.size(); i-- > 0;) {
        for (const Edge& edge : graph.nodes[i].edges) {
            if (nodes.testBit(i) && follows(edge))
                nodes.setBit(edge.to);
        }
    }
    return nodes;
}

NodeSet above(const Graph& graph, qsizetype node) {
    NodeSet nodes = setOf(graph, {node});
    const auto leadsThere = [&](const Edge& edge) { return nodes.testBit(edge.to); };
    for (qsizetype i = node + 1; i < graph.nodes.size(); ++i)
        nodes.setBit(i, std::ranges::any_of(graph.nodes[i].edges, leadsThere));
    return nodes;
}

Graph subgraph(const Graph& graph, const NodeSet& kept) {
    Graph result;
    QList<qsizetype> places(graph.nodes.size());
    NodeSet asked(graph.nodes.size());
    for (const qsizetype i : membersOf(kept)) {
        places[i] = result.nodes.size();
        QList<Edge>& edges = result.nodes.emplace_back(graph.nodes[i]).edges;
        edges.removeIf([&](const Edge& edge) { return !kept[edge.to]; });
        for (Edge& edge : edges) {
            asked.setBit(edge.to);
            edge.to = places[edge.to];
        }
    }
    const QList<qsizetype> roots = graph.roots + membersOf(~(asked | setOf(graph, graph.roots)));
    for (const qsizetype root : roots) {
        if (kept[root])
            result.roots.append(places[root]);
    }
    return result;
}

} // namespace cairn
