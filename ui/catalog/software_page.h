#pragma once

#include "ui/catalog/version_grid.h"
#include "ui/shared/placeholder.h"

class QLabel;
class QTabWidget;

namespace cairn::ui {

class FormView;

/// All about the selected software: its recipes or its variants, what is installed, what needs it
/// and its history.
class SoftwarePage : public QWidget {
    Q_OBJECT

public:
    /// The first of the actions is the main one.
    SoftwarePage(Workspace& workspace, const QList<QAction*>& actions);

    void setInstalled(const QSet<QString>& modules);
    void showImpact();

signals:
    void placeChosen(const cairn::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QList<VersionGrid::Cell> recipesNamed(const QString& name, const RecipeFile& like) const;
    void refresh();
    void showStanding();

    Workspace& m_workspace;
    QSet<QString> m_installed;
    QString m_shown; ///< The name and the ecosystem of the software in the grid.
    QLabel* m_standing;
    QTabWidget* m_tabs;
    VersionGrid* m_grid;
    FormView* m_variants;
    QWidget* m_impact;
    Placeholder* m_placeholder = nullptr;
};

} // namespace cairn::ui
