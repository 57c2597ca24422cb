#include "ui/builds/build_actions.h"

#include "core/workspace/queries/stack_lock.h"
#include "ui/shared/look.h"

#include <QAction>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace cairn::ui {
namespace {

bool isReady(const Builds* builds) {
    return builds->plan() && builds->plan()->hasJobs() && !builds->isRunning() &&
           !builds->hasErrors();
}

bool hasOutOfDate(const Builds& builds) {
    return !builds.hasErrors() && builds.plan() &&
           builds.plan()->count(PlannedNode::Action::KeepOutOfDate) > 0;
}

} // namespace

BuildActions::BuildActions(Workspace& workspace, TickedHosts& hosts, const ProblemList& problems,
                           QWidget* window)
    : QObject(window),
      build(make("build", {}, tr("Ctrl+B"))),
      buildNode(make("buildNode", tr("Build &Only This"))),
      rebuild(make("rebuild", tr("&Rebuild…"), tr("Ctrl+Shift+B"))),
      cancel(make("cancel", tr("&Cancel All Runs"))),
      writeLock(make("writeLock", tr("Write &Lock"))),
      writeToolLock(make("writeToolLock", tr("Write spac&k.lock"))),
      buildFromLock(make("buildFromLock", tr("Build from &Lock"))),
      exportPinned(make("exportPinned", tr("E&xport, Fully Pinned…"))),
      m_workspace(workspace),
      m_hosts(hosts),
      m_chosen(hosts.chosen()),
      m_problems(problems),
      m_window(window) {
    const auto connectAfterEdits = [this](QAction* action, const std::function<void()>& act) {
        connect(action, &QAction::triggered, this, [=, this] { m_workspace.afterEdits(act); });
    };
    connectAfterEdits(exportPinned, [this] { askWhereToExport(); });
    connectAfterEdits(writeLock, [this] { m_chosen.writeLock(); });
    connectAfterEdits(writeToolLock, [this] { m_chosen.writeToolLock(); });
    connectAfterEdits(buildFromLock, [this] { m_chosen.startFromLock(Rebuild::Nothing); });
    connectAfterEdits(buildNode,
                      [this] { m_chosen.start(Rebuild::Nothing, m_workspace.selectedNode()); });
    connectAfterEdits(rebuild, [this] { confirmRebuild(m_chosen, Rebuild::TargetsAndOutOfDate); });
    connect(build, &QAction::triggered, this, &BuildActions::startOrExplain);
    connect(cancel, &QAction::triggered, this, [this] {
        for (Builds* builds : filtered(m_hosts.all(), &Builds::isRunning))
            cancelOn(*builds);
    });
    connect(
        &m_chosen, &Builds::otherInstallsInTheWay, this,
        [this](const Problem& first) {
            if (confirmReplacing(
                    tr("%1\n\nReplace what differs from the lock?").arg(first.message)))
                m_chosen.startFromLock(Rebuild::OtherSoftware);
        },
        Qt::QueuedConnection);
    for (const auto news :
         {&TickedHosts::changed, &TickedHosts::planChanged, &TickedHosts::runChanged})
        connect(&hosts, news, this, &BuildActions::refresh);
    connect(&problems, &ProblemList::changed, this, &BuildActions::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &BuildActions::refresh);
    refresh();
}

QAction* BuildActions::make(const char* name, const QString& text, const QString& keys) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    return action;
}

QList<Builds*> BuildActions::readyHosts() const {
    return filtered(m_hosts.all(), isReady);
}

bool BuildActions::isRunning() const {
    return std::ranges::any_of(m_hosts.all(), &Builds::isRunning);
}

QString BuildActions::buildText() const {
    const std::optional<PlanOverview>& plan = m_chosen.plan();
    const QList<Builds*> ready = readyHosts();
    if (m_hosts.all().size() > 1 && !ready.isEmpty()) {
        const auto counts =
            mapped(ready, [](const Builds* one) { return one->plan()->countToBuild(); });
        return tr("Build %1 on %2")
            .arg(std::ranges::fold_left(counts, 0, std::plus()))
            .arg(ready.size() > 1 ? tr("%1 hosts").arg(ready.size())
                                  : plainTitle(ready.first()->host().name()));
    }
    if (isRunning())
        return tr("Building…");
    if (!m_chosen.host().host())
        return m_chosen.host().trouble() ? tr("Connect again") : tr("Connecting…");
    if (const qsizetype errors = m_problems.obstacles().size())
        return errors == 1 ? tr("Cannot build: 1 error")
                           : tr("Cannot build: %1 errors").arg(errors);
    if (!std::ranges::all_of(m_hosts.all(),
                             [](const Builds* one) { return one->plan().has_value(); }))
        return tr("Build");
    if (const qsizetype count = plan->countToBuild())
        return tr("Build %1 of %2").arg(count).arg(plan->nodes.size());
    if (!plan->updatedLast.isEmpty())
        return tr("Update %1").arg(plan->updatedLast);
    if (const qsizetype count = plan->count(PlannedNode::Action::KeepOutOfDate))
        return tr("Rebuild %1 out of date…").arg(count);
    return tr("All installed");
}

void BuildActions::refresh() {
    const std::optional<PlanOverview>& plan = m_chosen.plan();
    const bool isIdle = !isRunning() && readyHosts().isEmpty();
    const bool isBlocked = isIdle && !m_problems.obstacles().isEmpty();
    build->setText(buildText());
    build->setEnabled(!isIdle || isBlocked || plan);
    const PlannedNode* node =
        plan ? findBy(plan->nodes, &PlannedNode::id, m_workspace.selectedNode()) : nullptr;
    buildNode->setEnabled(isReady(&m_chosen) && node && node->runs());
    using enum PlannedNode::Action;
    rebuild->setEnabled(!m_chosen.isRunning() && !m_chosen.hasErrors() && plan &&
                        plan->count(Keep) + plan->count(KeepOutOfDate) > 0);
    exportPinned->setEnabled(m_workspace.subject() && m_workspace.resolution().solvable());
    cancel->setEnabled(isRunning());
    const Document* stack = m_workspace.stack();
    writeLock->setEnabled(stack && !m_workspace.repositories().isDemo(stack->file()));
    writeToolLock->setEnabled(writeLock->isEnabled() && hasToolLock(m_workspace.resolution()));
    buildFromLock->setEnabled(stack && !m_chosen.isRunning() && m_chosen.host().host() &&
                              QFileInfo::exists(lockOf(stack->file()).id()));
}

/// A host that cannot build does not hold the others back.
void BuildActions::startOrExplain() {
    if (isRunning() && readyHosts().isEmpty())
        return emit runsWanted();
    for (Builds* builds : m_hosts.all()) {
        if (builds->host().trouble())
            builds->host().reconnect();
        else if (!builds->isRunning())
            builds->afterPlanning([this, builds] { followPlan(*builds); });
    }
}

void BuildActions::followPlan(Builds& builds) {
    const bool othersBuild = isRunning() || !readyHosts().isEmpty();
    if (!isReady(&builds) && !builds.hasErrors())
        builds.markWanted();
    if (isReady(&builds)) {
        builds.start(Rebuild::Nothing);
        emit runsWanted();
    } else if (&builds == &m_chosen && !othersBuild) {
        if (hasOutOfDate(builds))
            confirmRebuild(builds, Rebuild::OutOfDate);
        else
            emit planWanted();
    }
}

void BuildActions::retryOn(Builds& builds) {
    builds.afterPlanning([this, &builds] {
        if (isReady(&builds))
            builds.start(Rebuild::Nothing);
        else if (hasOutOfDate(builds))
            confirmRebuild(builds, Rebuild::OutOfDate);
        else
            emit planWanted();
    });
}

void BuildActions::askWhereToExport() {
    const QString path = QFileDialog::getSaveFileName(m_window, tr("Export, Fully Pinned"),
                                                      "pinned.yaml", tr("Stack files (*.yaml)"));
    if (!path.isEmpty())
        m_chosen.exportPinned(path);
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
                   tr("Users keep each old install until the new one has passed its check, unless "
                      "the plan warns of an outage. The old install then goes to the trash, and "
                      "the host's History page can roll the run back."),
                   tr("&Rebuild"));
}

void BuildActions::confirmRebuild(Builds& builds, Rebuild what) {
    const QString host = builds.host().name();
    if (confirmReplacing(what == Rebuild::OutOfDate
                             ? tr("Replace the installs on %1 that are out of date?").arg(host)
                             : tr("Replace what %1 names, and all that is out of date, on %2?")
                                   .arg(m_workspace.subject()->file().title(), host))) {
        builds.start(what);
        emit runsWanted();
    }
}

void BuildActions::cancelOn(Builds& builds) {
    const Run* run = builds.run();
    if (!run || run->isOwn || !run->running ||
        confirm(tr("End the run that %1 has started?").arg(run->user), {}, tr("&End the Run")))
        builds.cancel();
}

} // namespace cairn::ui
