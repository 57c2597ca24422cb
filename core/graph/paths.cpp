#include "core/graph/paths.h"

#include <QBitArray>
#include <QHash>

#include <algorithm>

namespace cairn {
namespace {

QList<qsizetype> shortestPath(const Graph& graph, QList<qsizetype> queue, qsizetype to,
                              bool throughBuilds) {
    QHash<qsizetype, qsizetype> reachedFrom;
    for (const qsizetype start : std::as_const(queue))
        reachedFrom.insert(start, start);
    while (!queue.isEmpty() && !reachedFrom.contains(to)) {
        const qsizetype node = queue.takeFirst();
        for (const Edge& edge : graph.nodes[node].edges) {
            if ((throughBuilds || edge.kind != Edge::Kind::Build) &&
                !reachedFrom.contains(edge.to)) {
                reachedFrom.insert(edge.to, node);
                queue.append(edge.to);
            }
        }
    }
    if (!reachedFrom.contains(to))
        return {};
    QList<qsizetype> path{to};
    while (reachedFrom[path.first()] != path.first())
        path.prepend(reachedFrom[path.first()]);
    return path;
}

} // namespace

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
    return shortestPath(graph, {from}, to, false);
}

QList<qsizetype> pathFromRoots(const Graph& graph, qsizetype to) {
    return shortestPath(graph, graph.roots, to, true);
}

} // namespace cairn
