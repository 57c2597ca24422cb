#pragma once

#include "core/workspace/queries/recipe_revision.h"
#include "core/workspace/state/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;

namespace cairn::ui {

class DiffView;
class Placeholder;
class TableModel;

/// The selected recipe's commits, revisions or other versions. One row shows its own diff, and two
/// show what lies between them.
class HistoryPane : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPane(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Item {
        QStringList cells;
        RecipeRevision edition;
        RecipeRevision before; ///< The two ends of its own diff.
        RecipeRevision after;
    };

    void refresh();
    void listCommits(const RecipeFile& file);
    QList<Item> revisionsOf(const RecipeFile& file) const;
    QList<Item> versionsOf(const RecipeFile& file) const;
    void display(const QList<Item>& items, const QString& ifNone);
    void compare();

    Workspace& m_workspace;
    QList<Item> m_items;
    QComboBox* m_kind;
    QLabel* m_hint;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    DiffView* m_diff;
    Background m_listing{this};
    Background m_comparing{this};
};

} // namespace cairn::ui
