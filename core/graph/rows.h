#pragma once

#include "core/graph/layout.h"

namespace cairn {

/// For a graph on which Graphviz would spend minutes. Each node stands above its dependencies, and
/// as nearly over them as its row allows. Edges go straight there, behind other nodes.
Layout layOutInRows(const Graph& graph, const QList<QSizeF>& sizes);

} // namespace cairn
