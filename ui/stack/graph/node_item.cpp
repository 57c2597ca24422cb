#include "ui/stack/graph/node_item.h"

#include "core/graph/export.h"

#include <QApplication>
#include <QPainter>

namespace cairn::ui {
namespace {

constexpr int padding = 8;
constexpr int markSize = 16;
constexpr int textLeft = padding + markSize + 6;
constexpr int widestText = 240;
constexpr QPointF pileStep(3, 4);

/// Below this scale a caption cannot be read, so the name gets its room.
constexpr double captionScale = 0.6;
constexpr double loneNameScale = 1.25;

QFont scaledFont(double scale, bool bold) {
    QFont font = QApplication::font();
    font.setPixelSize(qRound(QFontInfo(font).pixelSize() * scale));
    font.setBold(bold);
    return font;
}

QFont nameFont() {
    return scaledFont(1, true);
}

QFont captionFont() {
    return scaledFont(0.88, false);
}

void drawLine(QPainter* painter, const QRectF& area, int alignment, const QFont& font,
              const QString& text) {
    painter->setFont(font);
    painter->drawText(area, alignment,
                      QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width() + 2));
}

} // namespace

NodeItem::NodeItem(const FilteredGraph& shown, qsizetype index, const QRectF& box)
    : m_node(shown.graph.nodes[index]),
      m_ids(shown.idsOf(index)),
      m_buildOnly(shown.buildOnly.contains(m_node.id)),
      m_isRoot(shown.graph.roots.contains(index)),
      m_box(box) {
    setCursor(Qt::PointingHandCursor);
    setZValue(1);
}

QSizeF NodeItem::sizeOf(const Node& node) {
    const QFontMetricsF name(nameFont());
    const QFontMetricsF caption(captionFont());
    const double text = std::max(name.horizontalAdvance(node.name) * loneNameScale,
                                 caption.horizontalAdvance(captionOf(node)));
    return {textLeft + std::clamp<double>(text, 64, widestText) + padding + 2,
            name.height() + caption.height() + 10};
}

void NodeItem::setStatus(const Status& status) {
    m_status = status;
    const QString title =
        isFold() ? QApplication::translate("NodeItem", "%1 nodes. Double-click to unfold them.")
                       .arg(m_ids.size())
                 : m_node.module;
    setToolTip(plainTip((title + '\n' + status.text).trimmed()));
    update();
}

QRectF NodeItem::boundingRect() const {
    return m_box.adjusted(-2, -2, 2, 2)
        .united(m_box.translated(isFold() ? 2.5 * pileStep : QPointF()));
}

/// A node that is not built is hollow. drawOverview() adds the marks of the other states.
void NodeItem::paintSketch(QPainter* painter) const {
    const bool isHollow = m_status.mark == Mark::ToDo || m_status.mark == Mark::Idle;
    painter->setPen(QPen(isChosen() ? accentColour() : faded(m_isRoot ? 1 : 0.6), 0));
    painter->setBrush(isHollow ? faded(0) : colourOf(m_status.mark));
    painter->drawRect(m_box);
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
    const Mark mark = m_status.mark;
    const bool plain = mark == Mark::ToDo || mark == Mark::Idle;
    const double scale = painter->worldTransform().m11();
    if (scale < sketchScale)
        return paintSketch(painter);
    const bool missing = m_node.state == Node::State::Missing || mark == Mark::Removed;
    QPen outline(plain ? faded(m_isRoot ? 0.8 : 0.38) : colourOf(mark), m_isRoot ? 2.5 : 1,
                 missing ? Qt::DashLine : Qt::SolidLine);
    QColor tint = colourOf(mark);
    if (isChosen()) {
        tint = accentColour();
        outline = QPen(tint, 3.5);
    }
    tint.setAlpha(isChosen() ? 50 : 20);
    painter->setPen(outline);
    painter->setBrush(faded(0));
    if (isFold()) {
        for (int depth = 2; depth > 0; --depth)
            painter->drawRoundedRect(m_box.translated(depth * pileStep), 7, 7);
    }
    for (const QColor& fill : {faded(0), tint}) {
        painter->setBrush(fill);
        painter->drawRoundedRect(m_box, 7, 7);
    }

    painter->setPen(faded(1));
    iconOf(mark).paint(painter, QRectF(m_box.left() + padding,
                                       m_box.center().y() - (markSize / 2.0), markSize, markSize)
                                    .toRect());
    if (scale < captionScale)
        return drawLine(painter, m_box.adjusted(textLeft - 4, 0, -2, 0), Qt::AlignVCenter,
                        scaledFont(loneNameScale, !m_buildOnly), m_node.name);
    const QRectF area = m_box.adjusted(textLeft, 5, -padding, -5);
    drawLine(painter, area, Qt::AlignTop, scaledFont(1, !m_buildOnly), m_node.name);
    painter->setPen(mark == Mark::Active ? colourOf(mark) : faded(0.68));
    drawLine(painter, area, Qt::AlignBottom, captionFont(),
             mark == Mark::Active ? m_status.text : captionOf(m_node));
}

} // namespace cairn::ui
