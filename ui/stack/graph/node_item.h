#pragma once

#include "core/graph/filter.h"
#include "ui/shared/status.h"

#include <QGraphicsItem>

namespace cairn::ui {

/// One node: its name, its version and toolchain, and a mark for its state. The name is bold
/// unless only builds need it. A root has a thick outline, and the fold looks like a pile.
class NodeItem : public QGraphicsItem {
public:
    NodeItem(const FilteredGraph& shown, qsizetype index, const QRectF& box);

    /// Below this scale no name can be read, so nodes are plain boxes and arrows plain lines.
    static constexpr double sketchScale = 0.22;

    static QSizeF sizeOf(const Node& node);

    const Node& node() const { return m_node; }
    const QStringList& ids() const { return m_ids; }
    bool isFold() const { return m_ids.size() > 1; }
    bool isRoot() const { return m_isRoot; }
    const Status& status() const { return m_status; }
    void setStatus(const Status& status);

    /// The selection belongs to the workspace, so the scene's own is not used.
    bool isChosen() const { return m_chosen; }
    void setChosen(bool chosen) { m_chosen = chosen; }

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintSketch(QPainter* painter) const;

    Node m_node;
    QStringList m_ids;
    bool m_buildOnly;
    bool m_isRoot;
    QRectF m_box;
    Status m_status;
    bool m_chosen = false;
};

} // namespace cairn::ui
