#pragma once

#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// Tests a node of a finished graph, as Spack's `Spec.satisfies` does. `%name` is a direct
/// dependency. `^name` is a direct dependency, or anything that the node links or runs at any
/// depth. The solver reads a condition more narrowly, so this serves only for what is decided
/// after solving: patches, flags and the bodies of methods.
bool satisfies(const Solution& solution, qsizetype node, const Spec& spec,
               const SitePackages& sitePackages);
bool satisfies(const Solution& solution, qsizetype node, const Condition& condition,
               const SitePackages& sitePackages);

/// Returns the edges by which a node links or runs other nodes at any depth, the nearest first.
QList<const ConcreteEdge*> runtimeEdgesBelow(const Solution& solution, qsizetype node);

} // namespace cairn::spack
