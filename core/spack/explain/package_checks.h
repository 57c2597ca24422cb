#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// What is wrong with the text of a package that the user is working on. A dependency that
/// cannot be had is an error if the package `isRefused`, and otherwise a warning.
Problems packageProblems(const Package& package, SitePackages& sitePackages, bool isRefused);

} // namespace cairn::spack
