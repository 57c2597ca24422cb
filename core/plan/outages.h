#pragma once

#include "core/plan/plan.h"

namespace cairn {

/// True if the job's commands give files to another user or group, or gain privileges. That cannot
/// be done in the namespace of an unprivileged user.
bool changesOwners(const Job& job);

/// A warning for each reason why users will be unable to load modules that the plan rebuilds.
Problems outagesOf(const Plan& plan, const Inventory& inventory);

} // namespace cairn
