#pragma once

#include "core/workspace/state/ticked_hosts.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// What Build would do with each node on the chosen host and why, below the totals of each host.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    PlanPage(Workspace& workspace, TickedHosts& hosts, QAction* addSoftware);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showSelection();

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    QAction* m_addSoftware;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLabel* m_totals;
    QLabel* m_prefix;
};

} // namespace cairn::ui
