#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// A spack.yaml that leaves Spack no choice: it has each version, variant, provider and external.
QByteArray pinnedEnvironment(const SolvedGraph& graph);

} // namespace cairn::spack
