#include "ui/builds/build_actions.h"

#include "core/workspace/queries/stack_lock.h"
#include "ui/look.h"

#include <QAction>
#include <QFileDialog>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace cairn::ui {

BuildActions::BuildActions(Workspace& workspace, Builds& builds, QWidget* window)
    : QObject(window),
      m_workspace(workspace),
      m_builds(builds),
      m_window(window),
      m_build(new QAction(this)),
      m_rebuild(new QAction(icon("view-refresh"), tr("&Rebuild…"), this)),
      m_cancel(new QAction(icon("process-stop"), tr("&Cancel"), this)),
      m_writeLock(new QAction(tr("Write &Lock"), this)),
      m_buildFromLock(new QAction(tr("Build from &Lock"), this)),
      m_export(new QAction(tr("E&xport, Fully Pinned…"), this)) {
    m_export->setObjectName("exportPinned");
    const auto connectAfterEdits = [this](QAction* action, const std::function<void()>& act) {
        connect(action, &QAction::triggered, this, [=, this] { m_workspace.afterEdits(act); });
    };
    connectAfterEdits(m_export, [this] { askWhereToExport(); });
    m_writeLock->setObjectName("writeLock");
    m_buildFromLock->setObjectName("buildFromLock");
    connectAfterEdits(m_writeLock, [this] { m_builds.writeLock(); });
    connectAfterEdits(m_buildFromLock, [this] { m_builds.startFromLock(Rebuild::Nothing); });
    m_build->setObjectName("build");
    m_build->setShortcut(tr("Ctrl+B"));
    m_rebuild->setObjectName("rebuild");
    m_rebuild->setShortcut(tr("Ctrl+Shift+B"));
    m_cancel->setObjectName("cancel");
    connect(m_build, &QAction::triggered, this, &BuildActions::startOrExplain);
    connectAfterEdits(m_rebuild, [this] { confirmRebuild(Rebuild::TargetsAndOutOfDate); });
    connect(m_cancel, &QAction::triggered, this, &BuildActions::confirmCancelling);
    connect(
        &builds, &Builds::otherInstallsInTheWay, this,
        [this](const Problem& first) {
            if (confirmReplacing(
                    tr("%1\n\nReplace what differs from the lock?").arg(first.message)))
                m_builds.startFromLock(Rebuild::OutOfDate);
        },
        Qt::QueuedConnection);
    connect(&builds, &Builds::planChanged, this, &BuildActions::refresh);
    connect(&builds, &Builds::runChanged, this, &BuildActions::refresh);
    refresh();
}

qsizetype BuildActions::errorCount() const {
    return std::ranges::count(m_builds.problems(), Severity::Error, &Problem::severity);
}

QString BuildActions::buildText() const {
    const std::optional<Plan>& plan = m_builds.plan();
    if (m_builds.isRunning())
        return tr("Building…");
    if (!m_builds.host().host())
        return m_builds.host().trouble() ? tr("Connect again") : tr("Connecting…");
    if (const qsizetype errors = errorCount())
        return errors == 1 ? tr("Cannot build: 1 error")
                           : tr("Cannot build: %1 errors").arg(errors);
    if (!plan)
        return tr("Build");
    if (plan->isHandedOver())
        return tr("Build with %1").arg(plan->jobs.first().job.builder);
    if (!plan->jobs.isEmpty())
        return tr("Build %1 of %2").arg(plan->jobs.size()).arg(plan->nodes.size());
    if (const qsizetype count = plan->countReplaceable())
        return tr("Rebuild %1 out of date…").arg(count);
    return tr("All installed");
}

void BuildActions::refresh() {
    const std::optional<Plan>& plan = m_builds.plan();
    const bool running = m_builds.isRunning();
    const bool blocked = !running && errorCount() > 0;
    const bool complete = !running && plan && plan->jobs.isEmpty() && plan->countReplaceable() == 0;
    m_build->setText(buildText());
    if (blocked || complete)
        m_build->setIcon(iconOf(blocked ? Mark::Error : Mark::Done));
    else
        m_build->setIcon(icon("media-playback-start"));
    m_build->setEnabled(running || blocked || plan);
    m_rebuild->setEnabled(!running && !blocked && plan &&
                          plan->count(PlannedNode::Action::Keep) +
                                  plan->count(PlannedNode::Action::KeepOutOfDate) >
                              0);
    m_export->setEnabled(m_workspace.subject() && m_workspace.resolution().solvable());
    m_cancel->setEnabled(running);
    const Document* stack = m_workspace.stack();
    m_writeLock->setEnabled(stack && !m_workspace.repositories().isDemo(stack->file()));
    m_buildFromLock->setEnabled(stack && !running && m_builds.host().host() &&
                                QFileInfo::exists(lockOf(stack->file()).id()));
}

void BuildActions::startOrExplain() {
    if (m_builds.isRunning())
        emit runWanted();
    else if (m_builds.host().trouble())
        m_builds.host().reconnect();
    else
        m_builds.afterPlanning([this] { followPlan(); });
}

void BuildActions::followPlan() {
    const std::optional<Plan>& plan = m_builds.plan();
    if (errorCount() > 0 || !plan)
        emit problemsWanted();
    else if (!plan->jobs.isEmpty())
        m_builds.start(Rebuild::Nothing);
    else if (plan->countReplaceable() > 0)
        confirmRebuild(Rebuild::OutOfDate);
    else
        emit planWanted();
}

void BuildActions::askWhereToExport() {
    const QString path = QFileDialog::getSaveFileName(m_window, tr("Export, Fully Pinned"),
                                                      "pinned.yaml", tr("Stack files (*.yaml)"));
    if (!path.isEmpty())
        m_builds.exportPinned(path);
}

bool BuildActions::confirm(const QString& question, const QString& detail, const QString& button) {
    QMessageBox box(QMessageBox::Question, QString(button).remove('&'), question,
                    QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(detail);
    const QPushButton* accept = box.addButton(button, QMessageBox::AcceptRole);
    box.exec();
    return box.clickedButton() == accept;
}

bool BuildActions::confirmReplacing(const QString& question) {
    return confirm(question,
                   tr("Each module is hidden from users while it is being installed and checked. "
                      "If that fails, the old install comes back. Otherwise it goes to the trash."),
                   tr("&Rebuild"));
}

void BuildActions::confirmRebuild(Rebuild rebuild) {
    if (confirmReplacing(rebuild == Rebuild::OutOfDate
                             ? tr("Replace the installs that are out of date?")
                             : tr("Replace what %1 names, and all that is out of date?")
                                   .arg(m_workspace.subject()->file().title())))
        m_builds.start(rebuild);
}

void BuildActions::confirmCancelling() {
    const Run* run = m_builds.run();
    if (!run || run->isOwn || !run->running ||
        confirm(tr("End the run that %1 has started?").arg(run->user), {}, tr("&End the Run")))
        m_builds.cancel();
}

} // namespace cairn::ui
