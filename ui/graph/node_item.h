#pragma once

#include "core/model/graph.h"
#include "ui/builds/status.h"

#include <QGraphicsItem>

namespace cairn::ui {

/// One node: its name, its version and toolchain, and a mark for its state.
class NodeItem : public QGraphicsItem {
public:
    NodeItem(Node node, const QRectF& box);

    static QSizeF sizeOf(const Node& node);

    const Node& node() const { return m_node; }
    const Status& status() const { return m_status; }
    void setStatus(const Status& status);

    /// The selection belongs to the workspace, so the scene's own is not used.
    bool isChosen() const { return m_chosen; }
    void setChosen(bool chosen) { m_chosen = chosen; }

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    Node m_node;
    QRectF m_box;
    Status m_status;
    bool m_chosen = false;
};

} // namespace cairn::ui
