#pragma once

#include "core/graph/filter.h"
#include "core/graph/layout.h"
#include "core/workspace/state/builds.h"

#include <QGraphicsView>

namespace cairn::ui {

class EdgeItem;
class NodeItem;

/// A drawing of the subject's graph. Drag to pan, use the wheel to zoom, and use the arrow keys to
/// move from node to node.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    GraphView(Workspace& workspace, Builds& builds);

    void display(const FilteredGraph& shown);

    /// Discards the user's panning and zooming when the next graph is shown.
    void startAfresh();

    /// Dims the nodes that stand for none of these ids. With no set, it dims none.
    void markMatches(const std::optional<QSet<QString>>& ids);

    void zoomBy(double factor);
    void fit();

    /// Zooms in on the selected node, if its name is too small to read.
    void zoomToSelection();

    const QList<NodeItem*>& nodeItems() const { return m_items; }
    bool isBusy() const { return m_layingOut.isBusy(); }

signals:
    /// The selected recipe is to be shown as text.
    void editWanted();
    void unfoldWanted();
    void nodeChosen();

    /// From one node to another, or to any in the fold.
    void edgeChosen(const QString& from, const QStringList& to);
    void failed(const cairn::Problem& problem);

protected:
    void drawForeground(QPainter* painter, const QRectF& area) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void open(const NodeItem* item);
    void draw(const FilteredGraph& shown, const Layout& layout);
    void drawArrows();
    void frame();
    void showStatuses();
    void showSelection();
    void choose(const NodeItem* item);
    void step(QPointF direction);
    NodeItem* nodeAt(QPoint position) const;
    double scaleToFit() const;

    Workspace& m_workspace;
    Builds& m_builds;
    FilteredGraph m_shown;
    QList<NodeItem*> m_items;
    QList<EdgeItem*> m_edges;
    Layout m_layout;
    Places m_places;                           ///< Empty if the next graph is to be drawn afresh.
    QList<std::pair<Graph, Layout>> m_earlier; ///< So that Undo brings back the very picture.
    QPoint m_pressedAt;
    std::optional<QSet<QString>> m_matches;
    QRectF m_bounds;
    QPointF m_top;
    bool m_movedByUser = false;
    Background m_layingOut{this};
};

} // namespace cairn::ui
