#pragma once

#include "core/workspace/state/ticked_hosts.h"
#include "ui/shared/table_model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QTableView;

namespace cairn::ui {

class Placeholder;

/// The entries of the stack, with a column for their state on each ticked host.
class StackTable : public QWidget {
    Q_OBJECT

public:
    /// `addSoftware` is the next step for an empty stack, and the others go into a row's menu.
    StackTable(Workspace& workspace, TickedHosts& hosts, QAction* addSoftware,
               const QList<QAction*>& rowActions);

    QAction* const remove;

signals:
    void entryClicked();
    void editWanted();
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeHostsButton();
    void listHosts(QMenu* menu);
    void refresh();
    void showRows(const QStringList& headings, const QList<TableModel::Row>& rows);
    QList<qsizetype> selectedEntries() const;
    void takeSelection();
    void showSelection();

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    QAction* m_addSoftware;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLineEdit* m_filter;
    QLabel* m_count;
    bool m_isShowingSelection = false;
    Background m_making{this};
};

} // namespace cairn::ui
