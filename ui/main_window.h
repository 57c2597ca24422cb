// ui: the window. Each folder is one pane, which talks to core/workspace and to no other pane.
#pragma once

#include "core/workspace/state/builds.h"
#include "core/workspace/state/proposals.h"

#include <QMainWindow>

namespace cairn {
class Recovery;
}

namespace cairn::ui {

class Assistant;
class AuthoringActions;
class BrowserPane;
class BuildActions;
class DocumentActions;
class DocumentTabs;
class FindBar;
class GitActions;
class GraphPage;
class HostPicker;
class Locator;
class NoticeBar;
class PreviewPage;
class RepositoriesPane;
class StackPane;
class SupplyActions;
class WindowState;

/// Only wires the panes together, and remembers where they were.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Opens the stack that was open last, or else the demo.
    MainWindow(Workspace& workspace, Builds& builds);

    void openFile(const QString& path);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* pane,
                         Qt::DockWidgetArea area);
    void addPages();
    void addAuthoringPages();
    void addLeftDocks();
    void addInspector();
    void addBottomDocks();
    void addGitPanes();
    void addToolBar();
    void addStatusBar();
    void restore();
    void say(const QString& words);
    void showPage(QWidget* page);
    static void reveal(QWidget* pane);

    // These are in main_menus.cpp.
    void addMenus();
    void addEditMenu();
    void addViewMenu();
    void addStackMenu();
    void addRepositoryMenu();
    void openDemo(const QString& name);

    Workspace& m_workspace;
    Builds& m_builds;
    Proposals* m_proposals;
    NoticeBar* m_notice;
    DocumentTabs* m_tabs;
    DocumentActions* m_documentActions;
    BuildActions* m_buildActions;
    AuthoringActions* m_authoringActions;
    GitActions* m_git;
    SupplyActions* m_supplies;
    Assistant* m_assistant;
    FindBar* m_find;
    Locator* m_locator;
    PreviewPage* m_preview;
    GraphPage* m_graph;
    BrowserPane* m_browser;
    StackPane* m_stack;
    RepositoriesPane* m_repositories;
    HostPicker* m_hosts;
    WindowState* m_state;
    Recovery* m_recovery;
    QList<QDockWidget*> m_docks;
};

} // namespace cairn::ui
