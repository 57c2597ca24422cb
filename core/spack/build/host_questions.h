#pragma once

#include "core/model/ecosystem.h"
#include "core/spack/build/solved_graph.h"
#include "core/spack/config/environment.h"

namespace cairn::spack {

/// Adds to the facts what the solver has to know about a host that has just answered.
Result<> probeStores(const HostProbe& host, const HostSettings& settings, HostFacts& facts);

/// True if the graph depends on a store that has not been read, or on the prefix of a module.
bool dependsOnHost(const Environment& environment, const HostFacts& facts);

/// Asks the host for those of these facts that the graph depends on, and revises them if they have
/// changed. The graph may be empty, since a spec with an unknown hash has no solution.
Result<HostFindings> consultStores(const Environment& environment, const SolvedGraph& graph,
                                   const HostSettings& host, HostAgent& agent,
                                   const Context& context);

} // namespace cairn::spack
