// core/host: everything that Cairn does on the machine that builds.
#pragma once

#include "core/host/agent.h"
#include "core/host/run.h"
#include "core/plan/plan.h"

namespace cairn {

/// A piece of a file that may still be growing.
struct Excerpt {
    QByteArray bytes;
    qint64 offset = 0;
    qint64 fileSize = 0;

    qint64 end() const { return offset + bytes.size(); }
};

/// Thread-safe. Every call blocks, for a number of round trips that does not depend on the size
/// of the stack.
class Host {
public:
    Host(HostSettings settings, Command python);

    /// As configured, with the host's own number of cores where none is.
    Result<HostSettings> effectiveSettings();

    Result<Inventory> survey(const QList<Job>& jobs);

    /// Writes the run directory and starts it. The run goes on whatever happens to Cairn.
    Result<Run> start(const Plan& plan);

    /// The run with the events that have happened since.
    Result<Run> follow(Run run);

    /// Returns at once. The run ends when its jobs have put back what they had moved.
    Result<> cancel(const Run& run);

    /// At most `size` bytes. A negative offset counts from the end, and a file that does not
    /// exist yet is empty.
    Result<Excerpt> read(const QString& path, qint64 offset, qint64 size);

private:
    HostSettings m_settings;
    Agent m_agent;
};

} // namespace cairn
