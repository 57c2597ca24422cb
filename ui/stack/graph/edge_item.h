#pragma once

#include "core/graph/layout.h"
#include "ui/stack/graph/node_item.h"

#include <QGraphicsPathItem>

namespace cairn::ui {

/// An arrow to a dependency, dashed if only the build needs it, and lit while either of its ends
/// is selected. One on the way to a conflict is thick and red.
class EdgeItem : public QGraphicsPathItem {
public:
    EdgeItem(const Layout::Curve& curve, const NodeItem* from, const NodeItem* to);

    const NodeItem& from() const { return *m_from; }
    const NodeItem& to() const { return *m_to; }
    static bool standsOut(const Edge& edge, const NodeItem& from, const NodeItem& to) {
        return from.isChosen() || to.isChosen() || edge.inConflict;
    }
    bool standsOut() const { return standsOut(m_edge, *m_from, *m_to); }
    void setFaint(bool faint) { m_isFaint = faint; }

    QPainterPath shape() const override;
    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

protected:
    void hoverEnterEvent(QGraphicsSceneHoverEvent* event) override;

private:
    bool isLit() const { return m_from->isChosen() || m_to->isChosen(); }

    QPolygonF m_head;
    QRectF m_bounds;
    Edge m_edge;
    const NodeItem* m_from;
    const NodeItem* m_to;
    bool m_isFaint = false;
};

} // namespace cairn::ui
