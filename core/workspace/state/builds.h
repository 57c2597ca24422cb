#pragma once

#include "core/workspace/queries/planning.h"
#include "core/workspace/state/chosen_host.h"

#include <QTimer>

namespace cairn {

/// The plan for the workspace's subject on one host, kept up to date, and that host's runs.
class Builds : public QObject {
    Q_OBJECT

public:
    /// For the chosen host, whose facts the workspace reads recipes with.
    explicit Builds(Workspace& workspace, const QString& askpass = {});

    /// For one of the other hosts, which resolves the subject for itself.
    Builds(Workspace& workspace, const QString& askpass, const QString& host);

    ~Builds() override { m_host.abandon(); }

    ChosenHost& host() { return m_host; }
    const ChosenHost& host() const { return m_host; }

    /// It is absent while the subject has errors, and until the host has answered.
    /// problems() has what stands in the way even then.
    const std::optional<PlanOverview>& plan() const { return m_plan; }

    /// The nodes of the last plan that there was. An error in a recipe uninstalls nothing.
    const QList<PlannedNode>& lastPlanned() const { return m_lastPlanned; }

    /// The problems of the host, the resolution and the plan, with the errors first.
    Problems problems() const;

    /// The jobs of the newest run that have failed, and that the plan still has to build.
    QList<JobProgress> failures() const;

    /// Why the last build did not start, until the graph changes or a build is tried again.
    const std::optional<Problem>& failureToStart() const { return m_failureToStart; }
    bool hasErrors() const { return firstError(problems()) != nullptr; }
    void replan();

    /// Calls `action` as soon as the plan is that of all that the user has entered.
    void afterPlanning(std::function<void()> action);

    /// Checks a source that the admin has fetched by hand, and plans again with it.
    void provide(const QString& sourceName, const QString& path);

    /// Pins the stack as it is now.
    void writeLock();

    /// Writes the lock that the ecosystem's own tool reads, beside the stack.
    void writeToolLock();

    /// Writes a stack file that leads the ecosystem's own tool to the subject's very graph.
    void exportPinned(const QString& path);

    /// Plans afresh from the texts as they are now, saved or not, and starts if nothing objects.
    /// With a `node`, it builds only that node and what the node needs.
    void start(Rebuild rebuild, const QString& node = {});
    void startFromLock(Rebuild rebuild);

    /// Starts a plan that was made for this host, and that the user has seen.
    void startPlanned(const Plan& plan);

    /// Records that the plan's targets are wanted, which is all that a build with no jobs does.
    void markWanted();
    void cancel();

    /// The host's latest runs, newest first, as they were when they were last seen.
    const QList<Run>& runs() const { return m_runs; }

    /// The run that is being followed: the one that was started or chosen, or else the newest.
    const Run* run() const { return findBy(m_runs, &Run::id, m_followed); }
    void attach(const QString& id);

    /// Takes up the runs and changes that a terminal or a colleague has made on the host.
    enum class Look { IfChanged, Always };
    void catchUp(Look look);

    bool isRunning() const { return m_starting.isBusy() || (run() && run()->running); }
    bool isBusy() const;

signals:
    void planChanged();
    void attached();
    void runChanged();
    void runEnded();
    void treeChanged();

    /// A build from a lock has not started, and would if what is out of date were replaced.
    void otherInstallsInTheWay(const cairn::Problem& first);
    void locked(const QString& path);
    void failed(const cairn::Problem& problem);

private:
    void takeHost();
    void takeRuns(const QList<Run>& runs, const QString& stamp);
    void dropPlan();
    void takePlan(const Result<PlanOverview>& plan);
    void shareFacts(const HostFacts& learnt);
    void announceFile(const QString& path, const Result<>& written);
    void launch(const RecipeFile& target, Rebuild rebuild, const QString& node);
    void takeRun(const std::shared_ptr<Host>& host, const Result<Run>& run);
    void actIfPlanned();
    void lookLater();
    void follow();

    Workspace& m_workspace;
    ChosenHost m_host;
    std::optional<PlanOverview> m_plan;
    QList<PlannedNode> m_lastPlanned;
    Problems m_planProblems;
    QList<Source> m_sourcesToProvide;

    QList<Run> m_runs;
    QString m_treeStamp; ///< From when the runs were last listed. Empty before the first time.
    std::optional<Problem> m_failureToStart;
    QString m_followed;
    bool m_isChosen = false;
    bool m_cancelling = false;
    bool m_planIsStale = false;
    std::function<void()> m_afterPlanning;
    QTimer m_nextLook;

    Background m_planning{this};
    Background m_preparing{this};
    Background m_starting{this};
    Background m_listing{this};
    Background m_following{this};
};

} // namespace cairn
