#include "ui/stack/graph/edge_item.h"

#include "ui/shared/look.h"

#include <QApplication>
#include <QPainter>

namespace cairn::ui {
namespace {

constexpr double grip = 4;

} // namespace

EdgeItem::EdgeItem(const Layout::Curve& curve, const NodeItem* from, const NodeItem* to)
    : m_head(curve.arrowhead()), m_edge(curve.edge), m_from(from), m_to(to) {
    QPainterPath line(curve.points.first());
    for (qsizetype i = 1; i + 2 < curve.points.size(); i += 3)
        line.cubicTo(curve.points[i], curve.points[i + 1], curve.points[i + 2]);
    m_bounds =
        line.controlPointRect().united(m_head.boundingRect()).adjusted(-grip, -grip, grip, grip);
    setPath(line);
    setAcceptHoverEvents(true);
}

/// A large graph has tens of thousands of edges, and few of them ever meet the pointer.
void EdgeItem::hoverEnterEvent(QGraphicsSceneHoverEvent* /*event*/) {
    setCursor(Qt::PointingHandCursor);
    setToolTip(plainTip(
        QApplication::translate("EdgeItem", "%1 needs %2. Click for the line that says so.")
            .arg(m_from->node().name, m_to->node().name)));
}

QPainterPath EdgeItem::shape() const {
    return QPainterPathStroker(QPen(Qt::black, 2 * grip)).createStroke(path());
}

QRectF EdgeItem::boundingRect() const {
    return m_bounds;
}

void EdgeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
    const bool lit = isLit();
    const bool isSketch = painter->worldTransform().m11() < NodeItem::sketchScale;
    QColor colour = faded(m_isFaint ? 0.27 : 0.45);
    if (m_edge.inConflict)
        colour = colourOf(Mark::Error);
    else if (lit)
        colour = accentColour();
    else if (isSketch)
        colour = faded(0.14);
    if (isSketch) {
        painter->strokePath(path(), QPen(colour, 0));
        return;
    }
    const double width = m_edge.inConflict ? 3 : lit ? 2 : 1.2;
    painter->strokePath(path(),
                        QPen(colour, width, m_edge.isForRunning() ? Qt::SolidLine : Qt::DashLine));
    painter->setPen(Qt::NoPen);
    painter->setBrush(colour);
    painter->drawPolygon(m_head);
}

} // namespace cairn::ui
