#pragma once

#include "core/graph/layout.h"

#include <optional>

namespace cairn {

/// Fits an edited graph into the drawing of the graph before it. Graphviz would order every row
/// afresh. Here a node moves only to make room, or to get below a new dependent.
///
/// The result is empty if a fresh layout is better: the graph is huge, or a third of its nodes
/// have come or gone since Graphviz last saw it.
std::optional<Layout> adjustLayout(const Graph& before, const Layout& drawn, const Graph& graph,
                                   const QList<QSizeF>& sizes);

} // namespace cairn
