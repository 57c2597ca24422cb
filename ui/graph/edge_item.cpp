#include "ui/graph/edge_item.h"

#include "ui/look.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>

namespace cairn::ui {

EdgeItem::EdgeItem(const Layout::Curve& curve, const NodeItem* from, const NodeItem* to)
    : m_head(curve.arrowhead()),
      m_forBuild(curve.edge.kind == Edge::Kind::Build),
      m_from(from),
      m_to(to) {
    QPainterPath line(curve.points.first());
    for (qsizetype i = 1; i + 2 < curve.points.size(); i += 3)
        line.cubicTo(curve.points[i], curve.points[i + 1], curve.points[i + 2]);
    setPath(line);
}

QRectF EdgeItem::boundingRect() const {
    return path().controlPointRect().united(m_head.boundingRect()).adjusted(-2, -2, 2, 2);
}

void EdgeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
    const bool lit = m_from->isChosen() || m_to->isChosen();
    const QColor colour = lit ? QApplication::palette().color(QPalette::Highlight) : faded(0.45);
    painter->strokePath(path(),
                        QPen(colour, lit ? 2 : 1.2, m_forBuild ? Qt::DashLine : Qt::SolidLine));
    painter->setPen(Qt::NoPen);
    painter->setBrush(colour);
    painter->drawPolygon(m_head);
}

} // namespace cairn::ui
