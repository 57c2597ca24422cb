#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/upgrading.h"

namespace cairn::easybuild {

/// Returns the recipes and the edits that give a graph of easyconfigs other versions.
Result<Proposal> propagate(const Upgrade& upgrade, EasyconfigLoader& loader);

} // namespace cairn::easybuild
