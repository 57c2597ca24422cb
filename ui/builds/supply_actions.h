#pragma once

#include "core/workspace/state/builds.h"
#include "core/workspace/state/remotes.h"

class QAction;
class QWidget;

namespace cairn::ui {

/// Gets what a host lacks before a build: its sources, and a managed tool.
class SupplyActions : public QObject {
    Q_OBJECT

public:
    SupplyActions(Workspace& workspace, Builds& builds, Remotes& remotes, QWidget* window);

    QAction* const fetchSources;
    QAction* const manageTools;

signals:
    void done(const QString& words);

private:
    void askWhereToFetch();
    void report(const FetchedSources& fetched);
    void takeChangedTools();

    Workspace& m_workspace;
    Builds& m_builds;
    Remotes& m_remotes;
    QWidget* m_window;
};

} // namespace cairn::ui
