#pragma once

#include "core/plan/plan.h"

namespace cairn {

/// What the host lacks for one job: system packages, external modules and a module tool. Each
/// problem comes with its fixes. One that is the same for many jobs has no location.
Problems obstaclesOnHost(const Job& job, const Inventory& inventory, const HostSettings& host);

} // namespace cairn
