#pragma once

#include "core/plan/plan.h"

namespace cairn {

/// Every file of a run, by its path in the run's folder. docs/files.md describes them.
Files runDirectory(const Plan& plan);

/// Where the runner finds a job's install, record and module.
QJsonObject placeOf(const Job& job, const HostSettings& host);

} // namespace cairn
