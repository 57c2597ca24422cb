#pragma once

#include "core/workspace/state/stack_updates.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableView;

namespace cairn::ui {

class NoteList;
class Placeholder;
class ProgressStrip;
class TableModel;

/// Each package and extension of the stack that has something newer, and what holds it back.
class UpdatesPage : public QWidget {
    Q_OBJECT

public:
    UpdatesPage(Workspace& workspace, StackUpdates& updates);

signals:
    void upgradeWanted(const QString& software, const QString& version);
    void proposed(const cairn::Proposals::Request& request);
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeHead();
    QWidget* makeDetails();
    void look();
    void refresh();
    void showSelected();
    const Update* selected() const;

    Workspace& m_workspace;
    StackUpdates& m_updates;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLabel* m_count;
    ProgressStrip* m_progress;
    QPushButton* m_ask;
    QPushButton* m_upgrade;
    QPushButton* m_add;
    NoteList* m_notes;
    QWidget* m_details = nullptr;
};

} // namespace cairn::ui
