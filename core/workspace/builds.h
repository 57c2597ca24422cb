#pragma once

#include "core/workspace/workspace.h"

#include <QStringDecoder>
#include <QTimer>

namespace cairn {

/// The settings with the demo's sources among the source folders.
HostSettings withDemoSources(HostSettings settings);

/// The plan for the workspace's subject, kept up to date, and the run that carries it out.
class Builds : public QObject {
    Q_OBJECT

public:
    explicit Builds(Workspace& workspace);

    /// Absent while the subject has errors, and until the host has answered.
    const std::optional<Plan>& plan() const { return m_plan; }

    /// The nodes of the last plan that there was. An error in a recipe uninstalls nothing.
    const QList<PlannedNode>& lastPlanned() const { return m_lastPlanned; }

    /// The resolution's problems, and then the plan's.
    Problems problems() const;

    /// Plans afresh from the texts as they are now, saved or not, and starts if nothing objects.
    void start(Rebuild rebuild);
    void cancel();

    /// The latest run, which stays here after it has ended.
    const std::optional<Run>& run() const { return m_run; }
    bool isRunning() const { return m_starting.isBusy() || (m_run && m_run->running); }
    bool isBusy() const { return m_planning.isBusy() || m_following.isBusy() || isRunning(); }

    /// Whose log logGrew() reports, from its last megabyte on.
    const QString& watchedJob() const { return m_watchedJob; }
    void watch(const QString& job);

signals:
    void planChanged();
    void runStarted();
    void runChanged();
    void runEnded();
    void logReset();
    void logGrew(const QString& text);
    void failed(const cairn::Problem& problem);

private:
    void connectToHost();
    void replan();
    void takePlan(const Result<Plan>& plan);
    void follow();
    void takeLog(const QString& job, const Excerpt& excerpt);

    Workspace& m_workspace;
    HostSettings m_settings;
    std::shared_ptr<Host> m_host;
    std::optional<Plan> m_plan;
    QList<PlannedNode> m_lastPlanned;
    Problems m_planProblems;

    std::shared_ptr<Host> m_runHost;
    std::optional<Run> m_run;
    bool m_cancelling = false;
    QString m_watchedJob;
    qint64 m_logOffset = 0;
    QStringDecoder m_logDecoder{QStringDecoder::Utf8};
    QTimer m_nextLook;

    Background m_planning;
    Background m_starting;
    Background m_following;
};

} // namespace cairn
