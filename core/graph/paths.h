// core/graph: questions about a resolved graph, and pictures of it.
#pragma once

#include "core/model/graph.h"

namespace cairn {

/// The graph without the edges that longer paths imply, but for those of a conflict.
/// Costs edges × nodes / 64.
Graph transitiveReduction(Graph graph);

/// A shortest path of nodes from one to another, both included, or none. Build edges are
/// not followed.
QList<qsizetype> runPath(const Graph& graph, qsizetype from, qsizetype to);

/// A shortest path of nodes from a root to this one, both included, by edges of any kind.
QList<qsizetype> pathFromRoots(const Graph& graph, qsizetype to);

/// The nodes of such a path to each of the goals, some of them more than once.
QList<qsizetype> nodesOnTheWayTo(const Graph& graph, const QList<qsizetype>& goals);

/// One such path through each node that asks for this one, the shortest first. A root also has
/// the path that is only itself.
QList<QList<qsizetype>> pathsFromRoots(const Graph& graph, qsizetype to);

} // namespace cairn
