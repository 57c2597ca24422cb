#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// Reports the packages, versions, variants and values in a request's roots that do not exist. Each
/// problem suggests the nearest name or version that does exist.
Problems spellingProblems(const Request& request, SitePackages& sitePackages);

/// Returns the nearest version above the start of a range, then the nearest version below.
/// Deprecated versions and branches are skipped.
QList<Version> nearestVersions(const Package& package, const Versions& wanted);

/// Reports the dependencies of externals that cannot be linked, for the packages of a graph. Only
/// an external that the graph has can give an error.
Problems externalProblems(const Solution& solution, SitePackages& sitePackages);

/// Warns of preferred versions that do not exist, and of preferred targets that the host cannot
/// run.
Problems unmetPreferences(const Solution& solution, SitePackages& sitePackages);

} // namespace cairn::spack
