#pragma once

#include "core/workspace/state/ticked_hosts.h"

#include <QWidget>

class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// The runs of all ticked hosts, and the jobs of one. It follows whichever job is building or has
/// failed, until the user picks one.
class RunPane : public QWidget {
    Q_OBJECT

public:
    RunPane(TickedHosts& hosts, QAction* build);

    /// Each is null while there is none.
    Builds* host() const { return m_hosts.named(m_host); }
    const Run* run() const;
    const JobProgress* job() const;

    /// Goes to the newest run on the host that has this job. False if none has.
    bool showJob(const QString& host, const QString& job);

signals:
    /// The job is another one, or has made progress.
    void jobChanged();

private:
    void showRun(const QString& host, const QString& id);
    void refresh();
    void listRuns();
    QString jobToFollow(const Run& shown) const;

    TickedHosts& m_hosts;
    QAction* m_build;
    QString m_host;
    QString m_run;
    QString m_job;
    bool m_following = true;
    bool m_isRefreshing = false;
    TableModel* m_runModel;
    QTableView* m_runs;
    TableModel* m_jobModel;
    QTableView* m_jobs;
    Placeholder* m_placeholder = nullptr;
};

} // namespace cairn::ui
