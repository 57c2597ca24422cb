#pragma once

#include "core/base/result.h"
#include "core/model/graph.h"

#include <QJsonArray>

namespace cairn {

/// The nodes with all of their edges, as docs/commands.md describes them.
QJsonArray toJson(const Graph& graph);

/// Returns the graph in Graphviz's DOT language.
QByteArray toDot(const Graph& graph);

/// Draws the graph as SVG, and blocks until the layout is done.
Result<QByteArray> toSvg(const Graph& graph);

/// True if the node is missing or broken. Drawings must show such nodes.
bool isFaulty(const Node& node);

/// The line below a node's name: its version and flavour.
QString captionOf(const Node& node);

} // namespace cairn
