#pragma once

#include "core/model/releases.h"
#include "core/spack/package/package_cache.h"

namespace cairn::spack {

std::shared_ptr<const Releases> makeReleases(std::shared_ptr<PackageCache> cache);

} // namespace cairn::spack
