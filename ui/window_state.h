#pragma once

#include "core/workspace/state/ticked_hosts.h"

class QAction;
class QMainWindow;

namespace cairn::ui {

class DocumentTabs;

/// Brings the window back as it was left: its mode, hosts, stack, selection, tabs and cursors.
class WindowState : public QObject {
    Q_OBJECT

public:
    WindowState(QMainWindow* window, DocumentTabs* tabs, Workspace& workspace, TickedHosts& hosts);

    /// Returns the path of the stack to open, if that is still there. The tabs follow once its
    /// graph is known, unless the user has gone elsewhere by then.
    QString restore();
    void save() const;

private:
    QAction* modeNamed(const QString& name) const;
    void saveIfMoved() const;
    void restoreTabs();
    void restoreSelection();
    Document* reopen(const QString& id) const;

    QMainWindow* m_window;
    DocumentTabs* m_tabs;
    Workspace& m_workspace;
    TickedHosts& m_hosts;
};

} // namespace cairn::ui
