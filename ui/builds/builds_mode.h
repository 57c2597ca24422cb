#pragma once

#include "ui/shared/problems/problems_pane.h"

class QTabWidget;

namespace cairn::ui {

class BuildActions;
class RunPane;

/// What stands in the way of a build, the plan, the runs of all ticked hosts, and one job's log.
class BuildsMode : public QWidget {
    Q_OBJECT

public:
    BuildsMode(Workspace& workspace, TickedHosts& hosts, const ProblemList& problems,
               BuildActions& actions, QAction* addSoftware);

    ProblemsPane* const obstacles;

    void showPlan();
    void showRuns();

    /// False if no run of the host has this job.
    bool showLog(const QString& host, const QString& job);

private:
    QTabWidget* m_tabs;
    RunPane* m_runs;
};

} // namespace cairn::ui
