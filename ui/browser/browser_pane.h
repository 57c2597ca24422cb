#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace cairn::ui {

class FilterBar;
class Placeholder;
class RecipeModel;

/// Every recipe of every repository, with a search field.
class BrowserPane : public QWidget {
    Q_OBJECT

public:
    /// The actions are for the context menu.
    BrowserPane(Workspace& workspace, Builds& builds, const QList<QAction*>& actions,
                const QList<QAction*>& presets);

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
    FilterBar* m_filters;
    QTreeView* m_tree;
    Placeholder* m_placeholder;
};

} // namespace cairn::ui
