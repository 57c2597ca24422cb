#include "ui/stack/graph/overview.h"

#include "core/base/lists.h"
#include "ui/shared/arrange.h"

#include <QApplication>
#include <QPainter>

#include <optional>

namespace cairn::ui {
namespace {

constexpr double overviewMarkSize = 14;
constexpr int mostRowsOfNames = 4;
constexpr qsizetype mostNames = 60;
constexpr qsizetype mostMarks = 300;

struct NameTag {
    const NodeItem* node;
    QPointF foot; ///< The top of the node, on the screen.
    QRectF box;
};

/// A name goes above its node, in the lowest row that has room for it.
std::optional<NameTag> tagFor(const NodeItem* node, const QTransform& toScreen,
                              const QList<NameTag>& earlier) {
    const QFontMetricsF metrics(QApplication::font());
    const QRectF place = toScreen.mapRect(node->boundingRect());
    QRectF box(0, 0, metrics.horizontalAdvance(node->node().name) + gap, metrics.height() + 2);
    box.moveCenter({place.center().x(), place.top() - box.height()});
    const auto overlaps = [&](const NameTag& other) { return other.box.intersects(box); };
    for (int row = 0; row < mostRowsOfNames; ++row) {
        if (std::ranges::none_of(earlier, overlaps))
            return NameTag{node, {place.center().x(), place.top()}, box};
        box.translate(0, -box.height() - smallGap);
    }
    return std::nullopt;
}

void drawNames(QPainter* painter, const QList<NodeItem*>& nodes, const QTransform& toScreen) {
    const QList<NodeItem*> named =
        filtered(nodes, &NodeItem::isChosen) +
        filtered(nodes, [](const NodeItem* node) { return node->isRoot() && !node->isChosen(); });
    QList<NameTag> tags;
    for (const NodeItem* node : named.mid(0, mostNames)) {
        if (const std::optional<NameTag> tag = tagFor(node, toScreen, tags))
            tags.append(*tag);
    }
    painter->setFont(QApplication::font());
    painter->setBrush(faded(0));
    painter->setPen(faded(0.55));
    for (const NameTag& tag : std::as_const(tags))
        painter->drawLine(tag.foot, tag.box.center());
    for (const NameTag& tag : std::as_const(tags)) {
        painter->setPen(tag.node->isChosen() ? QPen(accentColour(), 2) : QPen(faded(0.55)));
        painter->drawRoundedRect(tag.box, smallGap, smallGap);
        painter->setPen(faded(1));
        painter->drawText(tag.box, Qt::AlignCenter, tag.node->node().name);
    }
}

bool needsAttention(const NodeItem* node) {
    const Mark mark = node->status().mark;
    return mark != Mark::ToDo && mark != Mark::Idle && mark != Mark::Done;
}

void drawMarks(QPainter* painter, const QList<NodeItem*>& nodes, const QTransform& toScreen) {
    QList<NodeItem*> marked = filtered(nodes, needsAttention);
    std::ranges::stable_sort(marked, {}, [](const NodeItem* node) { return node->status().mark; });
    marked.resize(std::min(marked.size(), mostMarks));
    std::ranges::reverse(marked); // Errors go on top.
    for (const NodeItem* node : std::as_const(marked)) {
        QRectF place(0, 0, overviewMarkSize, overviewMarkSize);
        place.moveCenter(toScreen.map(node->boundingRect().center()));
        painter->setPen(Qt::NoPen);
        painter->setBrush(faded(0));
        painter->drawEllipse(place.adjusted(-1, -1, 1, 1));
        iconOf(node->status().mark).paint(painter, place.toRect());
    }
}

} // namespace

void drawOverview(QPainter* painter, const QList<NodeItem*>& nodes) {
    const QTransform toScreen = painter->worldTransform();
    painter->save();
    painter->setWorldTransform({});
    drawMarks(painter, nodes, toScreen);
    drawNames(painter, nodes, toScreen);
    painter->restore();
}

} // namespace cairn::ui
