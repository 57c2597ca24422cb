#pragma once

#include "core/model/job.h"
#include "core/plan/inventory.h"

namespace cairn {

/// Why a job is needed though the host has the same software: what sets it apart from the install
/// that is most like it. Empty if the host has none.
QString differenceFromInstalled(const Job& job, const Inventory& inventory);

} // namespace cairn
