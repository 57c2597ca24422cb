// core/graph: questions about a resolved graph, and pictures of it.
#pragma once

#include "core/model/graph.h"

namespace cairn {

/// Removes the edges that longer paths imply, except the edges of a conflict. The cost is edges ×
/// nodes / 64.
Graph transitiveReduction(Graph graph);

/// Returns a shortest path from `from` to `to`, including both, or an empty list. Build edges are
/// not followed.
QList<qsizetype> runPath(const Graph& graph, qsizetype from, qsizetype to);

/// Returns a shortest path from a root to `to`, including both, along edges of any kind.
QList<qsizetype> pathFromRoots(const Graph& graph, qsizetype to);

/// Returns the nodes on a shortest path from a root to each goal. A node may be listed twice or
/// more.
QList<qsizetype> nodesOnTheWayTo(const Graph& graph, const QList<qsizetype>& goals);

/// Returns a shortest path from a root to `to` through each direct dependent of `to`, shortest
/// first. If `to` is a root, the result also has the path that consists of `to` alone.
QList<QList<qsizetype>> pathsFromRoots(const Graph& graph, qsizetype to);

} // namespace cairn
