#pragma once

#include "ui/shared/git_actions.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;
class QToolButton;

namespace cairn::ui {

class DiffView;
class Placeholder;
class TableModel;

/// The files that are saved and not committed, each with its diff and its problems.
class ChangesPane : public QWidget {
    Q_OBJECT

public:
    ChangesPane(Workspace& workspace, GitActions& git);

signals:
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Item {
        RecipeFile file;
        FileChange::Kind kind;
        QString repository;
    };

    void commit(const QList<RecipeFile>& files);
    void askForIdentity();
    QList<RecipeFile> selectedFiles() const;
    void refresh();
    void showRows();
    void check();
    void showSelection();
    void discard();

    Workspace& m_workspace;
    Changes& m_changes;
    QAction* m_startHistory;
    QList<Item> m_items;
    QList<RecipeFile> m_committing;
    QHash<QString, Problems> m_problems; ///< By the id of each recipe that has been checked.
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLabel* m_summary;
    QLineEdit* m_message;
    QToolButton* m_commitAll;
    QToolButton* m_commitSelected;
    QToolButton* m_discard;
    DiffView* m_diff;
    Background m_checking{this};
    Background m_comparing{this};
};

} // namespace cairn::ui
