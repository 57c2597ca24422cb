#include "core/graph/paths.h"

#include <QBitArray>
#include <QHash>

#include <algorithm>

namespace cairn {

Graph transitiveReduction(Graph graph) {
    QList<QBitArray> reachable;
    for (Node& node : graph.nodes) {
        QBitArray reached(graph.nodes.size());
        for (const Edge& edge : node.edges)
            reached |= reachable[edge.to];
        node.edges.removeIf([&](const Edge& edge) { return reached.testBit(edge.to); });
        for (const Edge& edge : node.edges)
            reached.setBit(edge.to);
        reachable.append(reached);
    }
    return graph;
}

QList<qsizetype> runPath(const Graph& graph, qsizetype from, qsizetype to) {
    QHash<qsizetype, qsizetype> reachedFrom{{from, from}};
    for (QList<qsizetype> queue{from}; !queue.isEmpty() && !reachedFrom.contains(to);) {
        const qsizetype node = queue.takeFirst();
        for (const Edge& edge : graph.nodes[node].edges) {
            if (edge.kind != Edge::Kind::Build && !reachedFrom.contains(edge.to)) {
                reachedFrom.insert(edge.to, node);
                queue.append(edge.to);
            }
        }
    }
    if (!reachedFrom.contains(to))
        return {};
    QList<qsizetype> path{to};
    while (path.first() != from)
        path.prepend(reachedFrom[path.first()]);
    return path;
}

} // namespace cairn
