#pragma once

#include "core/workspace/state/stack_settings.h"
#include "core/workspace/state/stack_updates.h"
#include "core/workspace/state/ticked_hosts.h"
#include "ui/shared/pages.h"
#include "ui/stack/welcome_page.h"

class QLabel;
class QPushButton;

namespace cairn::ui {

class FormView;
class GraphPage;
class OfferBar;
class StackTable;
class UpdatesPage;

/// The window's home: the stack as a table or a graph, what is newer, the choices for all of the
/// stack, and those for the selected node.
class StackMode : public Pages {
    Q_OBJECT

public:
    /// The actions of the window that this mode has buttons for.
    struct Borrowed {
        WelcomePage::Steps welcome;
        QAction* addSoftware;
        QAction* addToStack;
        QAction* editRecipe;
        QAction* buildNode;
        QAction* showLog;
        QAction* save;
    };

    StackMode(Workspace& workspace, TickedHosts& hosts, GitActions& git, const Borrowed& borrowed);

    QAction* const showTable;
    QAction* const showGraph;
    QAction* const showUpdates;
    QAction* const showSettings;
    QAction* const useExternal;
    GraphPage* const graph;
    StackUpdates* const updates;
    StackTable* const table;

signals:
    /// One of its actions has been used, perhaps from another mode.
    void wanted();
    void placeChosen(const cairn::Location& location);
    void upgradeWanted(const QString& software, const QString& version);
    void proposed(const cairn::Proposals::Request& request);
    void toolchainWanted(const QString& toolchain);
    void stackToolchainWanted(const QString& toolchain);

private:
    QAction* makeSwitch(const char* name, const QString& text, const QString& keys);
    QWidget* makeHead(const Borrowed& borrowed);
    QWidget* makeViews();
    QWidget* makeSidePane(const Borrowed& borrowed);
    void showSubject();
    void showChoices();

    Workspace& m_workspace;
    Builds& m_builds;
    StackSettings* m_settings;
    FormView* m_settingsForm;
    QLabel* m_choices;
    OfferBar* m_trial;
    QWidget* m_head = nullptr;
    UpdatesPage* m_updatesPage;
    QStackedWidget* m_views;
};

} // namespace cairn::ui
