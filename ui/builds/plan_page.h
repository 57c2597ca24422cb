#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// What Build would do with each node, and why.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    PlanPage(Workspace& workspace, Builds& builds);

private:
    void refresh();
    void showSelection();

    Workspace& m_workspace;
    Builds& m_builds;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLabel* m_prefix;
};

} // namespace cairn::ui
