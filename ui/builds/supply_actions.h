#pragma once

#include "core/workspace/state/remotes.h"
#include "core/workspace/state/ticked_hosts.h"

class QAction;
class QWidget;

namespace cairn::ui {

/// Gets what a host lacks before a build: its sources, and a managed tool.
class SupplyActions : public QObject {
    Q_OBJECT

public:
    SupplyActions(Workspace& workspace, TickedHosts& hosts, Remotes& remotes, QWidget* window);

    QAction* const fetchSources;
    QAction* const manageTools;

signals:
    void done(const QString& words);

private:
    void askWhereToFetch();
    void report(const FetchedSources& fetched);
    void takeChangedTools();

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    Builds& m_builds;
    Remotes& m_remotes;
    QWidget* m_window;
};

} // namespace cairn::ui
