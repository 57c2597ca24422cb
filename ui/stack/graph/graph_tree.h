#pragma once

#include "core/workspace/state/builds.h"
#include "ui/shared/status.h"

#include <QStandardItemModel>
#include <QTreeView>

namespace cairn::ui {

/// A graph as rows, for the keyboard and for screen readers. A node has a row below each node that
/// asks for it, so a row is made only when its parent comes into view.
class GraphTree : public QTreeView {
    Q_OBJECT

public:
    GraphTree(Workspace& workspace, Builds& builds);

    void display(const FilteredGraph& shown);

    /// The id of the node above the current row, or nothing.
    QString asker() const;

private:
    void addRow(QStandardItem* parent, qsizetype node, const QString& need);
    void fillChildren(QStandardItem* parent);
    void showStatus(QStandardItem* item);
    qsizetype currentNode() const;
    void showStatuses();
    void showSelection();

    Workspace& m_workspace;
    Builds& m_builds;
    QStandardItemModel* m_model;
    QList<QStandardItem*> m_rows; ///< The first item of each, at any depth.
    FilteredGraph m_shown;
    const Graph& m_graph = m_shown.graph;
    QHash<QString, Status> m_statuses;
};

} // namespace cairn::ui
