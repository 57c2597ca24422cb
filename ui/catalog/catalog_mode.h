#pragma once

#include "core/workspace/state/builds.h"
#include "ui/shared/git_actions.h"

#include <QWidget>

class QLineEdit;
class QTableView;

namespace cairn::ui {

class FilterBar;
class Placeholder;
class SoftwareModel;
class SoftwarePage;

/// The software of every repository, with a search field, beside the page of the selected one.
class CatalogMode : public QWidget {
    Q_OBJECT

public:
    /// The actions are for the selected recipe, and the first of them is the main one.
    CatalogMode(Workspace& workspace, Builds& builds, GitActions& git,
                const QList<QAction*>& actions);

    void showImpact();

signals:
    void placeChosen(const cairn::Location& location);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void search();
    void takeSelection();
    void showSelection();
    void enterResults();

    Workspace& m_workspace;
    SoftwareModel* m_model;
    QLineEdit* m_search;
    FilterBar* m_filters;
    QTableView* m_results;
    Placeholder* m_placeholder;
    SoftwarePage* m_page;
    bool m_isStale = true;
};

} // namespace cairn::ui
