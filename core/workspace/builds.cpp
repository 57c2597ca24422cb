#include "core/workspace/builds.h"

namespace cairn {
namespace {

constexpr std::chrono::milliseconds lookInterval(100);
constexpr qint64 logWindow = 1 << 20;

} // namespace

HostSettings withDemoSources(HostSettings settings) {
    settings.sourceFolders.append(installedPath("share/cairn/demo/sources"));
    return settings;
}

Builds::Builds(Workspace& workspace) : m_workspace(workspace) {
    connectToHost();
    connect(&workspace.repositories(), &Repositories::configured, this, &Builds::connectToHost);
    connect(&workspace, &Workspace::analysed, this, &Builds::replan);
    connect(&m_starting, &Background::finished, this, &Builds::runChanged);
    m_nextLook.setSingleShot(true);
    m_nextLook.setInterval(lookInterval);
    connect(&m_nextLook, &QTimer::timeout, this, &Builds::follow);
    connect(&m_following, &Background::finished, this, [this] {
        if (m_run->running)
            m_nextLook.start();
    });
}

void Builds::connectToHost() {
    const Repositories& repositories = m_workspace.repositories();
    const HostSettings settings = withDemoSources(repositories.configuration().localHost());
    if (std::exchange(m_settings, settings) != settings)
        m_host = repositories.snapshot().localHost(settings);
}

Problems Builds::problems() const {
    return m_workspace.resolution().problems + m_planProblems;
}

void Builds::replan() {
    const Resolution& resolution = m_workspace.resolution();
    if (!resolution.solvable() || resolution.graph.nodes.isEmpty()) {
        m_planning.cancel();
        m_plan.reset();
        m_planProblems.clear();
        emit planChanged();
        return;
    }
    m_planning.run([this, make = m_workspace.snapshotMaker(), graph = resolution.graph,
                    host = m_host](const Background::Turn& turn) {
        turn.publish([this, plan = make().withStop(turn.stop).plan(
                                graph, *host, Rebuild::Nothing)] { takePlan(plan); });
    });
}

void Builds::takePlan(const Result<Plan>& plan) {
    m_plan = plan ? std::optional(*plan) : std::nullopt;
    m_lastPlanned = plan ? plan->nodes : QList<PlannedNode>();
    m_planProblems = plan ? plan->problems : Problems{plan.error()};
    emit planChanged();
}

void Builds::start(Rebuild rebuild) {
    if (isRunning() || !m_workspace.subject())
        return;
    m_cancelling = false;
    m_starting.run([this, rebuild, make = m_workspace.snapshotMaker(),
                    target = m_workspace.subject()->file(),
                    host = m_host](const Background::Turn& turn) {
        const auto launch = [&]() -> Result<Run> {
            const Snapshot snapshot = make().withStop(turn.stop);
            const Resolution resolution = snapshot.resolve({target});
            if (!resolution.solvable())
                return std::unexpected(resolution.problems.first());
            const Plan plan = CAIRN_TRY(snapshot.plan(resolution.graph, *host, rebuild));
            if (const Problem* error = firstError(plan.problems))
                return std::unexpected(*error);
            return host->start(plan);
        };
        turn.publish([this, host, run = launch()] {
            if (!run) {
                emit failed(run.error());
                return;
            }
            m_run = *run;
            m_runHost = host;
            watch({});
            emit runStarted();
        });
    });
    emit runChanged();
}

void Builds::cancel() {
    m_cancelling = true;
}

void Builds::watch(const QString& job) {
    m_watchedJob = job;
    m_logOffset = -logWindow;
    m_logDecoder.resetState();
    emit logReset();
    if (m_run)
        follow();
}

void Builds::follow() {
    m_following.run([this, host = m_runHost, before = *m_run, job = m_watchedJob,
                     offset = m_logOffset, cancel = m_cancelling](const Background::Turn& turn) {
        const Result<> cancelled = cancel && before.running ? host->cancel(before) : Result<>();
        const Result<Run> run = cancelled.and_then([&] { return host->follow(before); });
        // After the events, so that the log of a job that has ended is whole.
        auto log = job.isEmpty() ? Excerpt() : host->read(before.logOf(job), offset, logWindow);
        if (log && log->end() < log->fileSize)
            log = host->read(before.logOf(job), -logWindow, logWindow);
        turn.publish([=, this] {
            if (log)
                takeLog(job, *log);
            if (!run) {
                emit failed(run.error());
                return;
            }
            m_run = *run;
            emit runChanged();
            if (before.running && !run->running) {
                replan();
                emit runEnded();
            }
        });
    });
}

void Builds::takeLog(const QString& job, const Excerpt& excerpt) {
    if (job != m_watchedJob || excerpt.bytes.isEmpty())
        return;
    if (excerpt.offset > std::max<qint64>(m_logOffset, 0))
        emit logGrew(tr("\n… The whole log is %1\n").arg(m_run->logOf(job)));
    m_logOffset = excerpt.end();
    emit logGrew(m_logDecoder(excerpt.bytes));
}

} // namespace cairn
