#pragma once

#include "core/model/upgrading.h"
#include "core/spack/package/package_cache.h"

namespace cairn::spack {

std::unique_ptr<const Upgrading> makeUpgrading(std::shared_ptr<PackageCache> cache);

} // namespace cairn::spack
