#include "ui/builds/builds_mode.h"

#include "ui/builds/build_actions.h"
#include "ui/builds/log_pane.h"
#include "ui/builds/plan_page.h"
#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

namespace cairn::ui {

BuildsMode::BuildsMode(Workspace& workspace, TickedHosts& hosts, const ProblemList& problems,
                       BuildActions& actions, QAction* addSoftware)
    : obstacles(new ProblemsPane(problems, hosts, ProblemsPane::Content::Obstacles)),
      m_tabs(plainTabs()),
      m_runs(new RunPane(hosts, actions.build)) {
    m_tabs->addTab(new PlanPage(workspace, hosts, addSoftware), tr("Plan"));
    m_tabs->addTab(m_runs, tr("Runs"));
    QWidget* checklist =
        column({bar({heading(tr("What stands in the way"))}), obstacles}, obstacles);
    auto* log = new LogPane(*m_runs, actions);
    QWidget* work = split(Qt::Horizontal, m_tabs, 9, log, 11);
    QWidget* panes = split(Qt::Vertical, checklist, 2, work, 3);
    fill(this, {panes}, panes);
    setFocusProxy(m_tabs);
    checklist->hide();
    log->hide();
    connect(m_tabs, &QTabWidget::currentChanged, log,
            [=, this] { log->setVisible(m_tabs->currentWidget() == m_runs); });
    connect(&problems, &ProblemList::changed, this,
            [=, &problems] { checklist->setVisible(!problems.obstacles().isEmpty()); });
}

void BuildsMode::showPlan() {
    m_tabs->setCurrentIndex(0);
}

void BuildsMode::showRuns() {
    m_tabs->setCurrentWidget(m_runs);
}

bool BuildsMode::showLog(const QString& host, const QString& job) {
    showRuns();
    return m_runs->showJob(host, job);
}

} // namespace cairn::ui
