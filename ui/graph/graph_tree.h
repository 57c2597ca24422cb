#pragma once

#include "core/workspace/builds.h"
#include "ui/builds/status.h"

#include <QTreeWidget>

namespace cairn::ui {

/// A graph as rows, for the keyboard and for screen readers. A node has a row below each node that
/// asks for it, so a row is made only when its parent comes into view.
class GraphTree : public QTreeWidget {
    Q_OBJECT

public:
    GraphTree(Workspace& workspace, Builds& builds);

    void display(const Graph& graph);

private:
    void addRow(QTreeWidgetItem* parent, qsizetype node, const QString& need);
    void fillChildren(QTreeWidgetItem* parent);
    void showStatus(QTreeWidgetItem* item) const;
    void showStatuses();
    void showSelection();

    Workspace& m_workspace;
    Builds& m_builds;
    Graph m_graph;
    QHash<QString, Status> m_statuses;
};

} // namespace cairn::ui
