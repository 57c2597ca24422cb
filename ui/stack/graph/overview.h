#pragma once

#include "ui/stack/graph/node_item.h"

namespace cairn::ui {

/// Draws what has to stay readable over a graph whose nodes are mere boxes: the names of the roots
/// and of the selected node, and the marks of the nodes that need attention. Their size does not
/// depend on the zoom.
void drawOverview(QPainter* painter, const QList<NodeItem*>& nodes);

} // namespace cairn::ui
