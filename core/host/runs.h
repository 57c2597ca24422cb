#pragma once

#include "core/host/host.h"
#include "core/host/run.h"
#include "core/plan/plan.h"

namespace cairn {

/// Sends the sources and the run directory, and starts it. It goes on whatever happens to Cairn.
Result<Run> startRun(Host& host, const Plan& plan);

/// The run with the events that have happened since.
Result<Run> followRun(Host& host, Run run);

/// Returns at once. The run ends when its jobs have put back what they had moved.
Result<> cancelRun(Host& host, const Run& run);

/// The latest runs in the prefix, whoever started them, newest first.
Result<QList<Run>> listRuns(Host& host);
Result<Run> findRun(Host& host, const QString& id);

/// A text that changes when anybody starts a run in the prefix, or changes its tree with Cairn.
Result<QString> stampOfTree(Host& host);

/// What to type to get a shell in the folder and the environment of a job's build.
QString shellCommand(const Host& host, const Run& run, const QString& job);

/// A piece of a log that may still be growing.
struct Excerpt {
    QByteArray bytes;
    qint64 offset = 0;
    qint64 fileSize = 0;

    qint64 end() const { return offset + bytes.size(); }
};

/// At most `size` bytes. A negative offset counts from the end. A log that is not there yet is
/// empty.
Result<Excerpt> readLog(Host& host, const QString& path, qint64 offset, qint64 size);

/// Where the next line that holds the text starts, or -1. The host does the searching.
Result<qint64> findInLog(Host& host, const QString& path, const QString& text, qint64 start);

} // namespace cairn
