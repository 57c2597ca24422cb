#pragma once

#include "core/model/graph.h"

#include <QBitArray>

#include <functional>

namespace cairn {

/// One bit for each node of a graph.
using NodeSet = QBitArray;

NodeSet setOf(const Graph& graph, const QList<qsizetype>& nodes);
QList<qsizetype> membersOf(const NodeSet& set);

/// These nodes and all that they lead to by the edges that `follows` accepts.
NodeSet below(const Graph& graph, NodeSet nodes, const std::function<bool(const Edge&)>& follows);

/// This node and all that leads to it.
NodeSet above(const Graph& graph, qsizetype node);

/// These nodes, with the edges between them. Any that nothing leads to any more becomes a root.
Graph subgraph(const Graph& graph, const NodeSet& kept);

} // namespace cairn
