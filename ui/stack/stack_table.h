#pragma once

#include "core/workspace/state/stack_updates.h"
#include "core/workspace/state/ticked_hosts.h"
#include "ui/shared/table_model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QTableView;

namespace cairn::ui {

class Placeholder;

/// The entries of the stack, with their newer versions, and a column for their state on each
/// ticked host.
class StackTable : public QWidget {
    Q_OBJECT

public:
    /// `addSoftware` is the next step for an empty stack, and the others go into a row's menu.
    StackTable(Workspace& workspace, TickedHosts& hosts, StackUpdates& updates,
               QAction* addSoftware, const QList<QAction*>& rowActions);

    QAction* const remove;

signals:
    void entryClicked();
    void editWanted();
    void upgradeWanted(const QString& software, const QString& version);
    void proposed(const cairn::Proposals::Request& request);
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeHostsButton();
    void listHosts(QMenu* menu);
    void lookForNewer();
    void takeNewer(qsizetype entry);
    void refresh();
    void showRows(const QStringList& headings, const QList<TableModel::Row>& rows);
    QList<qsizetype> selectedEntries() const;
    void takeSelection();
    void showSelection();

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    StackUpdates& m_updates;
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
