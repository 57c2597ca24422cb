#pragma once

#include "ui/shared/git_actions.h"
#include "ui/shared/pages.h"

class QAction;

namespace cairn::ui {

/// What the window shows while no stack is open: three ways to start, and the steps of one of them.
class WelcomePage : public Pages {
    Q_OBJECT

public:
    struct Steps {
        QAction* demo;
        QAction* newStack;
        QAction* openStack;
        QAction* addHost;
    };

    WelcomePage(Repositories& repositories, GitActions& git, const Steps& steps);

private:
    QWidget* makeChoices(const Steps& steps);
    QWidget* makeSiteSteps(const Steps& steps);
    QWidget* makeSiteAdder();

    Repositories& m_repositories;
    GitActions& m_git;
};

} // namespace cairn::ui
