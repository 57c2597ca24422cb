#pragma once

#include "core/base/result.h"
#include "core/model/graph.h"

#include <QJsonArray>

namespace cairn {

/// The nodes with all of their edges, as docs/commands.md describes them.
QJsonArray toJson(const Graph& graph);

/// In Graphviz's language.
QByteArray toDot(const Graph& graph);

/// Blocks for the layout.
Result<QByteArray> toSvg(const Graph& graph);

/// Missing or broken, which every picture must show.
bool isFaulty(const Node& node);

/// The line below a node's name: its version and flavour.
QString captionOf(const Node& node);

} // namespace cairn
