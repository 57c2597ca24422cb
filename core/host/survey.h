#pragma once

#include "core/host/host.h"
#include "core/model/job.h"

namespace cairn {

/// What the host has in the place of each job.
Result<Inventory> survey(Host& host, const QList<Job>& jobs);

struct HostReport {
    Variables findings; ///< Each a subject, and what was found.
    Problems problems;  ///< Each says how to mend it.
};

/// Looks the host over afresh.
Result<HostReport> inspectHost(Host& host);

} // namespace cairn
