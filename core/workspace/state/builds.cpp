#include "core/workspace/state/builds.h"

#include "core/model/last_job.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/stack_lock.h"

namespace cairn {

Builds::Builds(Workspace& workspace, const QString& askpass) : Builds(workspace, askpass, "local") {
    m_isChosen = true;
    connect(&m_host, &ChosenHost::answered, &workspace, &Workspace::setFacts);
}

Builds::Builds(Workspace& workspace, const QString& askpass, const QString& host)
    : m_workspace(workspace), m_host(workspace, askpass, host) {
    connect(&m_host, &ChosenHost::changed, this, &Builds::takeHost);
    connect(&m_host, &ChosenHost::failed, this, &Builds::failed);
    // A plan takes a core, and questions to the host, so it waits for what the user is looking at.
    connect(&workspace, &Workspace::analysed, this, [this] {
        m_planning.cancel();
        m_planIsStale = true;
        if (m_isChosen && !m_workspace.resolution().solvable()) {
            m_plan.reset();
            emit planChanged();
        }
    });
    connect(&workspace, &Workspace::graphChanged, this, [this] {
        m_failureToStart.reset();
        if (firstError(m_planProblems)) // Without its errors, the old plan would look ready.
            dropPlan();
        m_planProblems.clear();
    });
    connect(&workspace, &Workspace::settled, this, [this] {
        if (m_planIsStale)
            replan();
        actIfPlanned();
    });
    connect(&m_planning, &Background::finished, this, &Builds::actIfPlanned);
    connect(&workspace, &Workspace::subjectChanged, this, [this] {
        m_afterPlanning = nullptr;
        m_lastPlanned.clear();
        dropPlan();
    });
    connect(&m_starting, &Background::finished, this, &Builds::runChanged);
    m_nextLook.setSingleShot(true);
    connect(&m_nextLook, &QTimer::timeout, this, &Builds::follow);
    connect(&m_following, &Background::finished, this, &Builds::lookLater);
}

void Builds::afterPlanning(std::function<void()> action) {
    m_workspace.afterEdits([this, isAlive = QPointer(this), action = std::move(action)] {
        if (!isAlive)
            return;
        m_afterPlanning = action;
        actIfPlanned();
    });
}

void Builds::actIfPlanned() {
    if (m_afterPlanning && m_workspace.isAnalysisCurrent() && !m_planIsStale &&
        !m_planning.isBusy() && !m_host.isConnecting())
        std::exchange(m_afterPlanning, nullptr)();
}

void Builds::lookLater() {
    if (run() && run()->running)
        m_nextLook.start(std::max(std::chrono::milliseconds(200), run()->leastPause()));
}

bool Builds::isBusy() const {
    return m_host.isConnecting() || m_planning.isBusy() || m_preparing.isBusy() ||
           m_listing.isBusy() || m_following.isBusy() || isRunning();
}

Problems Builds::problems() const {
    Problems problems =
        (m_isChosen ? m_workspace.resolution().problems : Problems()) + m_planProblems;
    if (m_host.trouble())
        problems.prepend(*m_host.trouble());
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

QList<JobProgress> Builds::failures() const {
    return filtered(m_runs.value(0).jobs, [this](const JobProgress& job) {
        if (job.state != JobProgress::State::Failed)
            return false;
        const PlannedNode* node = findBy(m_lastPlanned, &PlannedNode::id, job.id);
        return node ? node->runs() || node->action == PlannedNode::Action::KeepOutOfDate
                    : job.id == lastJobId && m_plan && !m_plan->updatedLast.isEmpty();
    });
}

void Builds::takeHost() {
    m_listing.cancel();
    m_following.cancel();
    m_runs.clear();
    m_treeStamp.clear();
    m_failureToStart.reset();
    m_lastPlanned.clear();
    replan();
    emit attached();
    emit runChanged();
    actIfPlanned();
    catchUp(Look::Always);
}

/// While a run is followed, its end brings everything up to date.
void Builds::catchUp(Look look) {
    if (!m_host.host() || (run() && run()->running))
        return;
    m_listing.run([this, host = m_host.host(),
                   known = look == Look::Always ? QString()
                                                : m_treeStamp](const Background::Turn& turn) {
        const Result<QString> stamp = stampOfTree(*host);
        if (stamp == known)
            return;
        turn.publish([this, stamp, runs = stamp.and_then([&](auto&) { return listRuns(*host); })] {
            if (runs)
                takeRuns(*runs, *stamp);
            else
                m_host.report(runs.error());
        });
    });
}

void Builds::takeRuns(const QList<Run>& runs, const QString& stamp) {
    const bool isFirstLook = std::exchange(m_treeStamp, stamp).isEmpty();
    const bool hasNewRun = runs.value(0).id != m_runs.value(0).id;
    m_runs = runs;
    // After a change to the host's settings, the run that was being looked at stays.
    if (hasNewRun)
        attach(isFirstLook && run() ? m_followed : m_runs.value(0).id);
    else
        emit runChanged();
    if (!isFirstLook) {
        replan();
        emit treeChanged();
    }
}

void Builds::dropPlan() {
    m_planning.cancel();
    m_plan.reset();
    m_planProblems.clear();
    emit planChanged();
}

void Builds::replan() {
    m_planIsStale = !m_workspace.isAnalysisCurrent();
    const Resolution& resolution = m_workspace.resolution();
    if (resolution.graph.nodes.isEmpty() && resolution.problems.isEmpty())
        m_lastPlanned.clear();
    if (resolution.graph.nodes.isEmpty() || !m_host.host() || !m_workspace.subject())
        return dropPlan();
    if (m_planIsStale)
        return; // The plan follows when the workspace has settled.
    m_planning.run([this, snapshot = m_workspace.analysedSnapshot(),
                    analysis = m_workspace.analysis(),
                    host = m_host.host()](const Background::Turn& turn) {
        const Snapshot now = snapshot.withStop(turn.stop);
        const Result<PlanOverview> plan = m_isChosen ? overviewOn(*host, now, analysis)
                                                     : overviewOn(*host, now, analysis->targets());
        turn.publish([this, plan] { takePlan(plan); });
    });
}

void Builds::takePlan(const Result<PlanOverview>& plan) {
    if (!plan && plan.error().code == u"unreachable")
        return m_host.report(plan.error());
    const bool hasNodes = plan && !plan->nodes.isEmpty();
    m_plan = hasNodes ? std::optional(*plan) : std::nullopt;
    if (hasNodes || !plan)
        m_lastPlanned = plan ? plan->nodes : QList<PlannedNode>();
    m_sourcesToProvide = plan ? plan->sourcesToProvide : QList<Source>();
    // The workspace has those of the resolution, with their fixes.
    m_planProblems =
        filtered(plan ? plan->problems : Problems{plan.error()}, [&](const Problem& problem) {
            return !m_isChosen ||
                   !findBy(m_workspace.resolution().problems, &Problem::message, problem.message);
        });
    emit planChanged();
    if (m_isChosen && plan && m_workspace.isAnalysisCurrent())
        shareFacts(plan->facts);
}

/// Typing never asks the host, so the workspace resolves with what the last plan has learnt.
void Builds::shareFacts(const HostFacts& learnt) {
    HostFacts facts = m_workspace.facts();
    facts.ofEcosystems = learnt.ofEcosystems;
    if (learnt.installed && learnt.installed->names() != facts.installedModules())
        facts.installed = std::make_shared<InstalledModules>(
            [names = learnt.installed->names()] { return names; });
    if (facts != m_workspace.facts())
        m_workspace.setFacts(facts);
}

void Builds::provide(const QString& sourceName, const QString& path) {
    const Source* wanted = findBy(m_sourcesToProvide, &Source::name, sourceName);
    if (!m_host.host() || !wanted)
        return;
    m_preparing.run(
        [=, this, source = *wanted, host = m_host.host()](const Background::Turn& turn) {
            turn.publish([this, done = provideSource(*host, source, path)] {
                if (!done)
                    return m_host.report(done.error());
                replan();
            });
        });
}

void Builds::announceFile(const QString& path, const Result<>& written) {
    if (written)
        emit locked(path);
    else
        emit failed(written.error());
}

void Builds::writeLock() {
    const HostSettings local = m_workspace.repositories().configuration().localHost();
    m_preparing.run([=, this, make = m_workspace.snapshotMaker(),
                     stack = m_workspace.stack()->file()](const Background::Turn& turn) {
        const Snapshot snapshot = make();
        const auto own = openHost(snapshot, local, local.tree.sourceFolders);
        turn.publish([=, this, warnings = cairn::writeLock(snapshot, stack, own->here())] {
            announceFile(lockOf(stack).id(), warnings.transform([](const Problems&) {}));
            if (warnings && !warnings->isEmpty())
                emit failed(warnings->first());
            replan();
        });
    });
}

void Builds::writeToolLock() {
    m_preparing.run([=, this, make = m_workspace.snapshotMaker(),
                     stack = m_workspace.stack()->file()](const Background::Turn& turn) {
        turn.publish([this, path = cairn::writeToolLock(make(), stack)] {
            announceFile(path.value_or(QString()), path.transform([](const QString&) {}));
        });
    });
}

void Builds::exportPinned(const QString& path) {
    m_preparing.run([=, this, make = m_workspace.snapshotMaker(),
                     subject = m_workspace.subject()->file()](const Background::Turn& turn) {
        const Result<> done = make().analyse({subject})->pinnedStack().and_then(
            [&](const QByteArray& text) { return writeFile(path, text); });
        turn.publish([=, this] { announceFile(path, done); });
    });
}

void Builds::start(Rebuild rebuild, const QString& node) {
    if (m_workspace.subject())
        launch(m_workspace.subject()->file(), rebuild, node);
}

void Builds::startFromLock(Rebuild rebuild) {
    if (m_workspace.stack())
        launch(lockOf(m_workspace.stack()->file()), rebuild, {});
}

void Builds::launch(const RecipeFile& target, Rebuild rebuild, const QString& node) {
    if (m_starting.isBusy() || !m_host.host())
        return;
    m_cancelling = false;
    m_failureToStart.reset();
    m_starting.run([=, this, make = m_workspace.snapshotMaker(),
                    host = m_host.host()](const Background::Turn& turn) {
        const auto begin = [&](const Plan& plan) -> Result<Run> {
            if (const Problem* error = firstError(plan.problems))
                return std::unexpected(*error);
            return startRun(*host, node.isEmpty() ? plan : CAIRN_TRY(plan.upTo(node)));
        };
        const Result<Plan> plan = planOn(*host, make().withStop(turn.stop), {target}, rebuild);
        const bool differs = plan && findBy(plan->nodes, &PlannedNode::isOtherSoftware, true);
        turn.publish([this, host, differs, run = plan.and_then(begin)] {
            if (!run && differs && run.error().code == u"lock-differs")
                emit otherInstallsInTheWay(run.error());
            else
                takeRun(host, run);
        });
    });
    emit runChanged();
}

void Builds::startPlanned(const Plan& plan) {
    if (m_starting.isBusy() || !m_host.host())
        return;
    m_cancelling = false;
    m_failureToStart.reset();
    m_starting.run([=, this, host = m_host.host()](const Background::Turn& turn) {
        turn.publish([this, host, run = startRun(*host, plan)] { takeRun(host, run); });
    });
    emit runChanged();
}

void Builds::takeRun(const std::shared_ptr<Host>& host, const Result<Run>& run) {
    if (!run) {
        if (!findBy(problems(), &Problem::message, run.error().message))
            m_failureToStart = run.error();
        emit failed(run.error());
    } else if (host == m_host.host()) {
        const bool cancelling = m_cancelling;
        m_listing.cancel(); // Its list may lack this run.
        m_runs.removeIf([&](const Run& listed) { return listed.id == run->id; });
        m_runs.prepend(*run);
        attach(run->id);
        m_cancelling = cancelling;
    }
}

void Builds::markWanted() {
    if (!m_plan || !m_host.host())
        return;
    m_preparing.run([this, plan = *m_plan, host = m_host.host()](const Background::Turn& turn) {
        turn.publish([this, done = cairn::markWanted(*host, plan)] {
            if (!done)
                m_host.report(done.error());
        });
    });
}

void Builds::cancel() {
    m_cancelling = true;
}

void Builds::attach(const QString& id) {
    m_followed = id;
    m_cancelling = false;
    emit attached();
    emit runChanged();
    lookLater();
}

void Builds::follow() {
    if (!run() || !m_host.host())
        return;
    m_following.run([this, host = m_host.host(), before = *run(),
                     cancel = std::exchange(m_cancelling, false)](const Background::Turn& turn) {
        const Result<> cancelled = cancel ? cancelRun(*host, before) : Result<>();
        turn.publish([this, after = cancelled.and_then([&] { return followRun(*host, before); })] {
            if (!after)
                return m_host.report(after.error());
            std::ranges::replace_if(
                m_runs, [&](const Run& known) { return known.id == after->id; }, *after);
            emit runChanged();
            if (!after->running) {
                replan();
                emit runEnded();
                emit treeChanged();
            }
        });
    });
}

} // namespace cairn
