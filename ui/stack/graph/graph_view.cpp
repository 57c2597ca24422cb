#include "ui/stack/graph/graph_view.h"

#include "core/graph/adjustment.h"
#include "ui/stack/graph/edge_item.h"
#include "ui/stack/graph/node_item.h"
#include "ui/stack/graph/overview.h"

#include <QKeyEvent>

#include <cmath>

namespace cairn::ui {
namespace {

constexpr double margin = 16;
constexpr double panningRoom = 4000;
constexpr double smallestScale = 0.02;
constexpr double largestScale = 3;
constexpr qsizetype mostLayoutsKept = 30;
constexpr double dimmed = 0.25;

/// A graph that would have to be smaller than this to fit opens at its top, at a readable size.
constexpr double smallestFirstScale = 0.27;
constexpr double readableScale = 0.8;
constexpr double barelyReadableScale = 0.5;

/// With more arrows than this, those of the selected node would be lost among the others.
constexpr qsizetype manyArrows = 120;

} // namespace

GraphView::GraphView(Workspace& workspace, Builds& builds)
    : m_workspace(workspace), m_builds(builds) {
    setScene(new QGraphicsScene(this));
    setAccessibleName(tr("Dependency graph"));
    setFrameShape(QFrame::NoFrame);
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setDragMode(ScrollHandDrag);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setResizeAnchor(AnchorViewCenter);

    connect(&workspace, &Workspace::subjectChanged, this, &GraphView::startAfresh);
    connect(&workspace, &Workspace::selectionChanged, this, &GraphView::showSelection);
    connect(&builds, &Builds::planChanged, this, &GraphView::showStatuses);
    connect(&builds, &Builds::runChanged, this, &GraphView::showStatuses);
}

void GraphView::display(const FilteredGraph& shown) {
    if (const auto* earlier = findBy(m_earlier, &std::pair<Graph, Layout>::first, shown.graph)) {
        m_layingOut.cancel();
        return draw(shown, earlier->second);
    }
    const QList<QSizeF> sizes = mapped(shown.graph.nodes, NodeItem::sizeOf);
    m_layingOut.run([this, shown, sizes, places = m_places, before = m_shown.graph,
                     drawn = m_layout](const Background::Turn& turn) {
        const std::optional<Layout> adjusted =
            places.isEmpty() ? std::nullopt : adjustLayout(before, drawn, shown.graph, sizes);
        const Result<Layout> layout =
            adjusted ? *adjusted : layOut(shown.graph, sizes, turn.stop, places);
        turn.publish([this, shown, layout] {
            if (!layout)
                return emit failed(layout.error());
            m_earlier.prepend({shown.graph, *layout});
            m_earlier.resize(std::min(m_earlier.size(), isHuge(shown.graph) ? 1 : mostLayoutsKept));
            draw(shown, *layout);
        });
    });
}

void GraphView::startAfresh() {
    m_movedByUser = false;
    m_places.clear();
}

void GraphView::markMatches(const std::optional<QSet<QString>>& ids) {
    m_matches = ids;
    const auto isMatch = [&](const QString& id) { return ids->contains(id); };
    for (NodeItem* item : std::as_const(m_items))
        item->setOpacity(!ids || std::ranges::any_of(item->ids(), isMatch) ? 1 : dimmed);
}

void GraphView::draw(const FilteredGraph& shown, const Layout& layout) {
    const Graph& graph = shown.graph;
    scene()->clear();
    m_items.clear();
    m_edges.clear();
    m_shown = shown;
    m_layout = layout;
    const QRectF inView = mapToScene(viewport()->rect()).boundingRect();
    const bool wasWhole = inView.contains(m_bounds.adjusted(margin, margin, -margin, -margin));
    const bool wasDrawn = !m_places.isEmpty();
    m_places.clear();
    for (qsizetype i = 0; i < graph.nodes.size(); ++i) {
        scene()->addItem(m_items.emplace_back(new NodeItem(shown, i, layout.boxes[i])));
        m_places.insert(graph.nodes[i].name, layout.boxes[i].center());
    }
    if (!isHuge(graph))
        drawArrows();

    m_bounds = layout.bounds.adjusted(-margin, -margin, margin, margin);
    m_top = {layout.boxes.value(graph.roots.value(0)).center().x(), m_bounds.top()};
    setSceneRect(m_bounds.adjusted(-panningRoom, -panningRoom, panningRoom, panningRoom));
    markMatches(m_matches);
    showStatuses();
    // After an edit the view stays too, unless it cuts off a graph that was whole or could be.
    const bool wantsWhole = wasWhole || scaleToFit() >= smallestFirstScale;
    if (!wasDrawn || (wantsWhole && !inView.contains(layout.bounds)))
        frame();
    showSelection();
}

/// A huge graph has only the arrows that stand out, so they are drawn for each selection. The
/// others would hide it.
void GraphView::drawArrows() {
    qDeleteAll(std::exchange(m_edges, {}));
    for (const Layout::Curve& curve : std::as_const(m_layout.curves)) {
        const NodeItem* from = m_items[curve.from];
        const NodeItem* to = m_items[curve.edge.to];
        if (isHuge(m_shown.graph) && !EdgeItem::standsOut(curve.edge, *from, *to))
            continue;
        scene()->addItem(m_edges.emplace_back(new EdgeItem(curve, from, to)));
        m_edges.last()->setFaint(m_layout.curves.size() > manyArrows);
    }
}

double GraphView::scaleToFit() const {
    const double scale =
        std::min(viewport()->width() / m_bounds.width(), viewport()->height() / m_bounds.height());
    return std::clamp(scale, smallestScale, 1.0);
}

void GraphView::frame() {
    if (m_movedByUser || m_items.isEmpty())
        return;
    if (scaleToFit() >= smallestFirstScale) {
        fit();
        m_movedByUser = false;
        return;
    }
    setTransform(QTransform::fromScale(readableScale, readableScale));
    const QSizeF half = QSizeF(viewport()->size()) / readableScale / 2;
    const double reach = std::max(0.0, (m_bounds.width() / 2) - half.width());
    const double middle = m_bounds.center().x();
    centerOn(std::clamp(m_top.x(), middle - reach, middle + reach), m_top.y() + half.height());
}

void GraphView::fit() {
    if (m_items.isEmpty())
        return;
    m_movedByUser = true;
    setTransform(QTransform::fromScale(scaleToFit(), scaleToFit()));
    centerOn(m_bounds.center());
}

void GraphView::zoomToSelection() {
    const NodeItem* selected = filtered(m_items, &NodeItem::isChosen).value(0);
    if (!selected || transform().m11() >= barelyReadableScale)
        return;
    zoomBy(readableScale / transform().m11());
    centerOn(selected);
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*area*/) {
    if (transform().m11() < NodeItem::sketchScale)
        drawOverview(painter, m_items);
}

void GraphView::zoomBy(double factor) {
    m_movedByUser = true;
    const double now = transform().m11();
    const double change = std::clamp(now * factor, smallestScale, largestScale) / now;
    scale(change, change);
}

void GraphView::showEvent(QShowEvent* event) {
    QGraphicsView::showEvent(event);
    showStatuses();
}

void GraphView::showStatuses() {
    if (!isVisible())
        return;
    const auto statuses = statusesOf(m_shown, m_workspace.resolution().graph, m_builds);
    for (NodeItem* item : std::as_const(m_items))
        item->setStatus(mostPressing(statuses, item->ids()));
    viewport()->update();
}

void GraphView::showSelection() {
    const QString selected = m_workspace.selectedNode();
    for (NodeItem* item : std::as_const(m_items)) {
        item->setChosen(item->ids().contains(selected));
        if (item->isChosen()) {
            ensureVisible(item, 12, 12);
            setAccessibleDescription(item->node().module);
        }
    }
    if (isHuge(m_shown.graph))
        drawArrows();
    for (EdgeItem* edge : std::as_const(m_edges))
        edge->setZValue(edge->standsOut() ? 0 : -1);
    viewport()->update();
}

/// A node with no recipe stands for the one that asks for it, and the fold for its toolchain.
void GraphView::choose(const NodeItem* item) {
    emit nodeChosen();
    if (item->isFold()) {
        const QList<Node>& nodes = m_workspace.resolution().graph.nodes;
        const auto top = std::find_if(nodes.rbegin(), nodes.rend(), [&](const Node& node) {
            return item->ids().contains(node.id);
        });
        if (top != nodes.rend())
            m_workspace.selectNode(top->id);
        return;
    }
    const qsizetype index = m_items.indexOf(item);
    const auto asker = std::ranges::find_if(m_items, [&](const NodeItem* other) {
        return findBy(other->node().edges, &Edge::to, index) != nullptr;
    });
    m_workspace.selectNode(
        (item->node().file || asker == m_items.end() ? item : *asker)->node().id);
}

void GraphView::open(const NodeItem* item) {
    if (item && item->isFold())
        emit unfoldWanted();
    else if (item)
        emit editWanted();
}

void GraphView::step(QPointF direction) {
    const NodeItem* current = filtered(m_items, &NodeItem::isChosen).value(0);
    if (!current) {
        if (!m_items.isEmpty())
            choose(m_items.last());
        return;
    }
    const NodeItem* nearest = nullptr;
    double least = std::numeric_limits<double>::max();
    for (const NodeItem* item : std::as_const(m_items)) {
        const QPointF offset = item->boundingRect().center() - current->boundingRect().center();
        const double along = QPointF::dotProduct(offset, direction);
        const double across = (offset - (direction * along)).manhattanLength();
        const double distance = along + (across * (direction.x() == 0 ? 0.2 : 20));
        if ((item->node().file || item->isFold()) && along > 1 && distance < least) {
            least = distance;
            nearest = item;
        }
    }
    if (nearest)
        choose(nearest);
}

NodeItem* GraphView::nodeAt(QPoint position) const {
    return dynamic_cast<NodeItem*>(itemAt(position));
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPointF> directions{{Qt::Key_Left, {-1, 0}},
                                                {Qt::Key_Right, {1, 0}},
                                                {Qt::Key_Up, {0, -1}},
                                                {Qt::Key_Down, {0, 1}}};
    if (directions.contains(event->key()))
        step(directions[event->key()]);
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        open(filtered(m_items, &NodeItem::isChosen).value(0));
    else
        QGraphicsView::keyPressEvent(event);
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    m_movedByUser = true;
    m_pressedAt = event->pos();
    if (const NodeItem* item = nodeAt(event->pos())) {
        choose(item);
        return;
    }
    QGraphicsView::mousePressEvent(event);
}

/// A drag that happens to start on an arrow only pans.
void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    QGraphicsView::mouseReleaseEvent(event);
    const auto* edge = dynamic_cast<const EdgeItem*>(itemAt(event->pos()));
    if (edge && event->button() == Qt::LeftButton && event->pos() == m_pressedAt)
        emit edgeChosen(edge->from().node().id, edge->to().ids());
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    open(nodeAt(event->pos()));
}

void GraphView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    frame();
}

void GraphView::wheelEvent(QWheelEvent* event) {
    setTransformationAnchor(AnchorUnderMouse);
    zoomBy(std::pow(1.0015, event->angleDelta().y()));
    setTransformationAnchor(AnchorViewCenter);
}

} // namespace cairn::ui
