#pragma once

#include <QDateTime>
#include <QJsonObject>
#include <QStringList>

#include <chrono>

namespace cairn {

struct JobProgress {
    enum class State {
        Waiting,
        Running,
        Installed,
        Failed,
        Blocked, ///< Something that it needs has failed.
        Cancelled,
    };

    QString id;
    QString module;
    QStringList needs;
    State state = State::Waiting;
    QString step;
    QString message;
    QString cause;           ///< The first real error in its log,
    qint64 causeOffset = -1; ///< and where that line starts.
    QDateTime started;
    QDateTime ended;
    qint64 eventOffset = 0;

    bool isOver() const { return state != State::Waiting && state != State::Running; }
    bool operator==(const JobProgress&) const = default;
};

/// What is known here of a run on a host.
struct Run {
    QString id;
    QString folder;
    QList<JobProgress> jobs; ///< Each after the ones that it needs.
    bool running = true;
    QString scheduler;
    QString user;
    bool isOwn = true; ///< False if a colleague has started it.

    qsizetype count(JobProgress::State state) const;
    bool succeeded() const { return count(JobProgress::State::Installed) == jobs.size(); }
    QString logOf(const QString& job) const { return folder + "/jobs/" + job + "/log"; }

    QDateTime started() const;

    /// A look costs the host a read for each job, so a large run gets fewer.
    std::chrono::milliseconds leastPause() const {
        return std::chrono::milliseconds(jobs.size() / 2);
    }

    /// "3 installed, 1 failed, 2 blocked"
    QString summary() const;

    /// Takes in the agent's answer to `follow`.
    void update(const QJsonObject& news);
};

QString nameOf(JobProgress::State state);

} // namespace cairn
