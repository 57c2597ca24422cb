#include "core/graph/paths.h"

#include "core/base/lists.h"

#include <QBitArray>
#include <QHash>

#include <algorithm>

namespace cairn {
namespace {

/// A breadth-first search, which ends early once it has come to `goal`.
class Search {
public:
    Search(const Graph& graph, QList<qsizetype> queue, bool throughBuilds, qsizetype goal = -1) {
        for (const qsizetype start : std::as_const(queue))
            m_reachedFrom.insert(start, start);
        while (!queue.isEmpty() && !m_reachedFrom.contains(goal)) {
            const qsizetype node = queue.takeFirst();
            for (const Edge& edge : graph.nodes[node].edges) {
                if ((throughBuilds || edge.isForRunning()) && !m_reachedFrom.contains(edge.to)) {
                    m_reachedFrom.insert(edge.to, node);
                    queue.append(edge.to);
                }
            }
        }
    }

    QList<qsizetype> pathTo(qsizetype node) const {
        if (!m_reachedFrom.contains(node))
            return {};
        QList<qsizetype> path{node};
        while (m_reachedFrom[path.first()] != path.first())
            path.prepend(m_reachedFrom[path.first()]);
        return path;
    }

private:
    QHash<qsizetype, qsizetype> m_reachedFrom;
};

} // namespace

Graph transitiveReduction(Graph graph) {
    QList<QBitArray> reachable;
    for (Node& node : graph.nodes) {
        QBitArray reached(graph.nodes.size());
        for (const Edge& edge : node.edges)
            reached |= reachable[edge.to];
        node.edges.removeIf(
            [&](const Edge& edge) { return reached.testBit(edge.to) && !edge.inConflict; });
        for (const Edge& edge : node.edges)
            reached.setBit(edge.to);
        reachable.append(reached);
    }
    return graph;
}

QList<qsizetype> runPath(const Graph& graph, qsizetype from, qsizetype to) {
    return Search(graph, {from}, false, to).pathTo(to);
}

QList<qsizetype> pathFromRoots(const Graph& graph, qsizetype to) {
    return Search(graph, graph.roots, true, to).pathTo(to);
}

QList<qsizetype> nodesOnTheWayTo(const Graph& graph, const QList<qsizetype>& goals) {
    const Search search(graph, graph.roots, true);
    QList<qsizetype> nodes;
    for (const qsizetype goal : goals)
        nodes += search.pathTo(goal);
    return nodes;
}

QList<QList<qsizetype>> pathsFromRoots(const Graph& graph, qsizetype to) {
    const Search search(graph, graph.roots, true);
    QList<QList<qsizetype>> paths;
    if (graph.roots.contains(to))
        paths.append(QList<qsizetype>{to});
    for (qsizetype asker = to + 1; asker < graph.nodes.size(); ++asker) {
        if (findBy(graph.nodes[asker].edges, &Edge::to, to))
            paths.append(search.pathTo(asker) << to);
    }
    std::ranges::stable_sort(paths, {}, &QList<qsizetype>::size);
    return paths;
}

} // namespace cairn
