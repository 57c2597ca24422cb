#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// Checks the package.py that the user is editing. A dependency on an unknown package or version is
/// an error if the solver has refused the package (`isRefused`), and a warning otherwise.
Problems packageProblems(const Package& package, SitePackages& sitePackages, bool isRefused);

} // namespace cairn::spack
