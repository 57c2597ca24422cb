#pragma once

#include "core/model/authoring.h"
#include "core/spack/package/package_cache.h"

namespace cairn::spack {

std::unique_ptr<const Authoring> makeAuthoring(std::shared_ptr<PackageCache> cache);

} // namespace cairn::spack
