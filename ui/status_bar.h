#pragma once

#include "ui/shared/git_actions.h"
#include "ui/shared/problems/problem_list.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace cairn::ui {

class ProgressStrip;

/// The counts of problems and of uncommitted files, a message, and all long work with its progress.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    /// The first count triggers `showProblems`, and the stop button of a build `cancelRuns`.
    StatusBar(Workspace& workspace, TickedHosts& hosts, const ProblemList& problems,
              GitActions& git, QAction* showProblems, QAction* cancelRuns);

    void say(const QString& words);

signals:
    void changesWanted();

private:
    void addCounts(const ProblemList& problems, const Changes& changes, QAction* showProblems);
    ProgressStrip* addStrip(const QString& stopText);

    QLabel* m_message;
    QTimer m_lapsing;
};

} // namespace cairn::ui
