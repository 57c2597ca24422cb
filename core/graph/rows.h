#pragma once

#include "core/graph/layout.h"

namespace cairn {

/// Each node stands above its dependencies, and as nearly over them as its row allows.
Layout layOutInRows(const Graph& graph, const QList<QSizeF>& sizes);

} // namespace cairn
