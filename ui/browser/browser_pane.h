#pragma once

#include "core/workspace/workspace.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace cairn::ui {

class Placeholder;
class RecipeModel;

/// Every recipe of every repository, with a search field.
class BrowserPane : public QWidget {
    Q_OBJECT

public:
    /// The actions are for the context menu.
    BrowserPane(Workspace& workspace, const QList<QAction*>& actions);

    void startSearch();

signals:
    void editWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showSelection();
    void enterResults();

    Workspace& m_workspace;
    RecipeModel* m_model;
    QLineEdit* m_search;
    QTreeView* m_tree;
    Placeholder* m_placeholder;
};

} // namespace cairn::ui
