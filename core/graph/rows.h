#pragma once

#include "core/graph/layout.h"

namespace cairn {

/// Lays a graph out in rows. Each node is placed above its dependencies, and as close to them
/// horizontally as its row allows.
Layout layOutInRows(const Graph& graph, const QList<QSizeF>& sizes);

/// An edge that takes the direct way, behind any nodes between its ends.
Layout::Curve plainCurve(const QList<QRectF>& boxes, qsizetype from, const Edge& edge);

} // namespace cairn
