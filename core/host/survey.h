#pragma once

#include "core/host/host.h"
#include "core/model/job.h"

namespace cairn {

/// What the host has in the place of each job.
Result<Inventory> survey(Host& host, const QList<Job>& jobs);

/// Only the installs, in the order of the jobs, which may be those of many graphs. It costs one
/// round trip.
Result<QList<Install>> installsAt(Host& host, const QList<const Job*>& jobs);

struct HostReport {
    Variables findings; ///< Each a subject, and what was found.
    Problems problems;  ///< Each says how to mend it.
};

/// Looks the host over afresh.
Result<HostReport> inspectHost(Host& host);

} // namespace cairn
