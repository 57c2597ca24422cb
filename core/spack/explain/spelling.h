#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// The packages, versions, variants and values of a request that do not exist, each with the
/// nearest that does.
Problems spellingProblems(const Request& request, SitePackages& sitePackages);

/// The versions that are not deprecated and lie closest to a range, the one above it first.
QList<Version> nearestVersions(const Package& package, const Versions& wanted);

} // namespace cairn::spack
