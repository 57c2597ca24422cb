#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// One for each node that is not prebuilt, in the order of the nodes.
using NodeTexts = QList<Result<CanonicalTexts::Shared>>;

NodeTexts canonicalTextsOf(const QList<ConcreteNode>& nodes, const SitePackages& sitePackages);

/// Gives each node the record and the hash that Spack would give it. A prebuilt node keeps its own.
/// Returns a problem for each package whose text cannot be hashed.
///
/// A record holds the node's choices, its dependencies' hashes and a package hash. The package hash
/// covers the id of the source, the patches and the canonical text of the package.
Problems assignRecords(Solution& solution, NodeTexts texts, const SitePackages& sitePackages);

} // namespace cairn::spack
