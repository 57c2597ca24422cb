#pragma once

#include "core/plan/plan.h"

namespace cairn {

/// Lmod's order of versions, which decides what `module load NAME` loads.
bool isLowerInLmod(const QString& left, const QString& right);

/// A warning for each `module load NAME` that would give users something else after the run.
Problems changedDefaults(const Plan& plan, const Inventory& inventory);

} // namespace cairn
