#pragma once

#include "ui/shared/git_actions.h"

#include <QWidget>

class QTabWidget;

namespace cairn::ui {

class Placeholder;
class RepositoriesPane;
class TableModel;

/// The repositories, beside what is not committed, the latest commits, what a fetch has
/// brought, and the copies that upstream has changed.
class ChangesMode : public QWidget {
    Q_OBJECT

public:
    ChangesMode(Workspace& workspace, GitActions& git, QAction* saveAll);

    RepositoriesPane* const repositories;

    void showUncommitted();

signals:
    void placeChosen(const cairn::Location& location);
    void graphWanted(const cairn::Comparison& comparison);

private:
    QWidget* makeCommitList();
    void listCommits();

    QTabWidget* m_tabs;
    TableModel* m_commits;
    Placeholder* m_commitList = nullptr;
    Background m_listing{this};
};

} // namespace cairn::ui
