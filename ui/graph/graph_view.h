#pragma once

#include "core/graph/layout.h"
#include "core/workspace/builds.h"

#include <QGraphicsView>

namespace cairn::ui {

class NodeItem;

/// The subject's graph. Drag to pan, use the wheel to zoom, and the arrow keys to move
/// from node to node.
class GraphView : public QGraphicsView {
    Q_OBJECT

public:
    GraphView(Workspace& workspace, Builds& builds);

    void zoomBy(double factor);
    void fit();

    const QList<NodeItem*>& nodeItems() const { return m_items; }
    bool isBusy() const { return m_layingOut.isBusy(); }

signals:
    /// The selected recipe is to be shown as text.
    void editWanted();
    void failed(const cairn::Problem& problem);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void layOutAgain();
    void draw(const Graph& graph, const Layout& layout);
    void frame();
    void showStatuses();
    void showSelection();
    void choose(const NodeItem* item);
    void step(QPointF direction);
    NodeItem* nodeAt(QPoint position) const;
    double scaleToFit() const;

    Workspace& m_workspace;
    Builds& m_builds;
    QList<NodeItem*> m_items;
    QRectF m_bounds;
    QPointF m_top;
    bool m_movedByUser = false;
    Background m_layingOut;
};

} // namespace cairn::ui
