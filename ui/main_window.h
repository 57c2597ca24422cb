// ui: the window. Each folder is one pane, which talks to core/workspace and to no other pane.
#pragma once

#include "core/workspace/builds.h"
#include "core/workspace/proposals.h"

#include <QMainWindow>

namespace cairn::ui {

class AuthoringActions;
class BrowserPane;
class BuildActions;
class DocumentActions;
class DocumentTabs;
class GraphPage;
class HostPicker;
class NoticeBar;
class PreviewPage;
class RepositoriesPane;
class StackPane;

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
    void addMenus();
    void addStackMenu();
    void addToolBar();
    void addStatusBar();
    void restore();

    Workspace& m_workspace;
    Builds& m_builds;
    Proposals* m_proposals;
    NoticeBar* m_notice;
    DocumentTabs* m_tabs;
    DocumentActions* m_documentActions;
    BuildActions* m_buildActions;
    AuthoringActions* m_authoringActions;
    PreviewPage* m_preview;
    GraphPage* m_graph;
    BrowserPane* m_browser;
    StackPane* m_stack;
    RepositoriesPane* m_repositories;
    HostPicker* m_hosts;
    QList<QDockWidget*> m_docks;
};

} // namespace cairn::ui
