#pragma once

#include "ui/shared/problems/problem_list.h"

class QAction;

namespace cairn::ui {

/// Build, Rebuild and their relatives. Build's text says what it will do on the ticked hosts; when
/// it can do nothing, it says why, and leads there. The others are for the chosen host.
class BuildActions : public QObject {
    Q_OBJECT

public:
    BuildActions(Workspace& workspace, TickedHosts& hosts, const ProblemList& problems,
                 QWidget* window);

    QAction* const build;
    QAction* const buildNode;
    QAction* const rebuild;
    QAction* const cancel;
    QAction* const writeLock;
    QAction* const writeToolLock;
    QAction* const buildFromLock;
    QAction* const exportPinned;

    /// Builds what one host still lacks, once its plan has all that the user has entered.
    void retryOn(Builds& builds);
    void cancelOn(Builds& builds);

signals:
    void planWanted();
    void runsWanted();

private:
    QAction* make(const char* name, const QString& text, const QString& keys = {});
    QList<Builds*> readyHosts() const;
    bool isRunning() const;
    QString buildText() const;
    void refresh();
    void startOrExplain();
    void followPlan(Builds& builds);
    void askWhereToExport();
    bool confirm(const QString& question, const QString& detail, const QString& button);
    bool confirmReplacing(const QString& question);
    void confirmRebuild(Builds& builds, Rebuild what);

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    Builds& m_chosen;
    const ProblemList& m_problems;
    QWidget* m_window;
};

} // namespace cairn::ui
