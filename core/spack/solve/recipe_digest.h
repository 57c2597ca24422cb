#pragma once

#include "core/spack/solve/patches.h"

namespace cairn::spack {

/// Returns, for each node, a digest of its recipe's text, the text of the packages that it inherits
/// from, and its patches. Comment lines, line endings and other versions' lines do not count.
///
/// This is the fingerprint of a job. It sees changes that Spack's hash does not see, such as a
/// change to a resource or to an inherited method. Records and locks store it, so it cannot change.
QStringList recipeDigests(const QList<ConcreteNode>& nodes, const SitePackages& sitePackages);

} // namespace cairn::spack
