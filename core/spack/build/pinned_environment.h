#pragma once

#include "core/base/result.h"
#include "core/model/graph.h"

namespace cairn::spack {

/// Fails for the graph of a spack.lock, which lacks what building and pinning take.
Result<> requireSolved(const Graph& graph);

/// A spack.yaml that leaves Spack no choice: it has each version, variant, provider and external.
QByteArray pinnedEnvironment(const Graph& graph);

} // namespace cairn::spack
