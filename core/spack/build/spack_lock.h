#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// Returns the hash of each root that has a solution, by its spec.
QHash<const Spec*, QString> hashesOfRoots(const Outcomes& outcomes);

/// Pairs each root of each group with its node. A root that has no solution is left out.
QList<RequestedRoot> requestedRoots(const Environment& environment, const Outcomes& outcomes);

/// Spack keeps the roots of an included lock apart. For a spack.yaml that lists those roots itself,
/// and includes nothing, they have to be roots like the others.
enum class IncludedRoots { LikeOthers, Apart };

/// Returns the text of a spack.lock with these roots of the graph. Spack solves nothing more for a
/// spack.yaml whose specs are those of the `roots`, such as SolvedGraph::requested. The lock has
/// version 6, which Spack 1.0 reads, unless a root is in a group. Then it has version 7.
QByteArray spackLock(const SolvedGraph& graph, const QList<RequestedRoot>& roots,
                     IncludedRoots includedRoots = IncludedRoots::LikeOthers);

} // namespace cairn::spack
