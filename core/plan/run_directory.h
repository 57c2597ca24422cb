#pragma once

#include "core/plan/plan.h"

namespace cairn {

/// Every file of a run, by its path in the run's folder. docs/files.md describes them.
Files runDirectory(const Plan& plan);

/// A source, the install tree, and a job's place in it, as the runner takes them.
QJsonObject sourceJson(const Source& source, const HostSettings& host);
QJsonObject treeOf(const TreeSettings& tree);
QJsonObject placeOf(const Job& job, const HostSettings& host);

} // namespace cairn
