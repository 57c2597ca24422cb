#pragma once

#include "core/base/result.h"
#include "core/model/graph.h"

#include <QJsonArray>

namespace cairn {

/// The nodes with all of their edges, as docs/commands.md describes them.
QJsonArray toJson(const Graph& graph);

/// Every edge, in Graphviz's language.
QByteArray toDot(const Graph& graph);

/// A picture of the transitive reduction. Blocks for the layout.
Result<QByteArray> toSvg(const Graph& graph);

/// The line below a node's name: its version and flavour.
QString captionOf(const Node& node);

} // namespace cairn
