#pragma once

#include "core/graph/layout.h"
#include "ui/graph/node_item.h"

#include <QGraphicsPathItem>

namespace cairn::ui {

/// An arrow to a dependency, dashed if only the build needs it, and lit while either of its ends
/// is selected.
class EdgeItem : public QGraphicsPathItem {
public:
    EdgeItem(const Layout::Curve& curve, const NodeItem* from, const NodeItem* to);

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QPolygonF m_head;
    bool m_forBuild;
    const NodeItem* m_from;
    const NodeItem* m_to;
};

} // namespace cairn::ui
