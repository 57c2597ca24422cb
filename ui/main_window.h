// ui: the window. Each mode has a folder, and talks to core/workspace and to no other mode. What
// several modes use is in shared/, and the frame around the modes is here.
#pragma once

#include "core/workspace/state/proposals.h"
#include "core/workspace/state/ticked_hosts.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace cairn {
class Recovery;
}

namespace cairn::ui {

class AuthoringActions;
class BuildActions;
class BuildsMode;
class CatalogMode;
class ChangesMode;
class DocumentActions;
class DocumentTabs;
class GitActions;
class HostsMode;
class Locator;
class NoticeBar;
class Preferences;
class ProblemList;
class ProblemsPane;
class RecipeMode;
class ReviewPage;
class UpgradeBar;
class StackMode;
class StatusBar;
class SupplyActions;
class WindowState;

/// Only wires the modes together, and remembers how they were left.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Opens the stack that was open last, if there is one.
    MainWindow(Workspace& workspace, Builds& builds);

    void openFile(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Mode { Stack, Catalog, Recipe, Builds, Hosts, Changes };

    QAction* makeAction(const char* name, const QString& text, const QString& keys = {});
    void makeModes();
    void arrange();
    QWidget* makeToolBar();
    QWidget* makeDrawer();
    QAction* actionOf(Mode mode) const;
    void showMode(Mode mode);
    void restore();

    // These are in main_wiring.cpp.
    void connectModes();
    void connectReview();
    void connectBuilds();
    void connectProblems(ProblemsPane* pane);
    void connectMessages();
    void showLog(const QString& host, const QString& job);
    void goToRecipe(const RecipeFile& file);

    // These are in main_menus.cpp.
    void addMenus();
    void addEditMenu();
    void addViewMenu();
    void addStackMenu();
    void addRepositoryMenu();
    void addHelpMenu();

    Workspace& m_workspace;
    Builds& m_builds;
    Preferences* m_preferences;
    TickedHosts* m_ticked;
    ProblemList* m_problems;
    Proposals* m_proposals;
    DocumentTabs* m_tabs;
    DocumentActions* m_documentActions;
    BuildActions* m_buildActions;
    AuthoringActions* m_authoringActions;
    GitActions* m_git;
    SupplyActions* m_supplies;
    QAction* m_demo;
    QAction* m_addSoftware;
    QAction* m_showLog;
    QAction* m_showProblems;
    QActionGroup* m_modes;
    QStackedWidget* m_pages; ///< The modes in their order, and then the review.
    Locator* m_locator;
    StatusBar* m_status;
    WindowState* m_state;
    Recovery* m_recovery;

    StackMode* m_stack = nullptr;
    CatalogMode* m_catalog = nullptr;
    RecipeMode* m_recipe = nullptr;
    BuildsMode* m_buildsMode = nullptr;
    HostsMode* m_hosts = nullptr;
    ChangesMode* m_changes = nullptr;
    ReviewPage* m_review = nullptr;
    UpgradeBar* m_upgradeBar = nullptr;
    NoticeBar* m_notice = nullptr;
};

} // namespace cairn::ui
