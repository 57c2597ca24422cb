#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// Returns the reusable nodes of these packages, and all that those bind.
///
/// Years of rebuilds leave many nodes that only their hashes tell apart. Each would multiply the
/// search, so only a few of each kind are returned: those that share most with the other nodes.
QList<const FixedNode*> selectPrebuilt(SitePackages& sitePackages, const QStringList& names);

} // namespace cairn::spack
