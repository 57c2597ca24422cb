#pragma once

#include "core/model/graph.h"

#include <QBitArray>

#include <functional>

namespace cairn {

/// One bit for each node of a graph.
using NodeSet = QBitArray;

NodeSet setOf(const Graph& graph, const QList<qsizetype>& nodes);
QList<qsizetype> membersOf(const NodeSet& set);

/// Returns `nodes` and every node that they reach along the edges that `follows` accepts.
NodeSet below(const Graph& graph, NodeSet nodes, const std::function<bool(const Edge&)>& follows);

/// Returns the node and its direct and indirect dependents.
NodeSet above(const Graph& graph, qsizetype node);

/// Returns the kept nodes and the edges between them. A node left with no dependent becomes a root.
Graph subgraph(const Graph& graph, const NodeSet& kept);

} // namespace cairn
