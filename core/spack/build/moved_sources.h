#pragma once

#include "core/model/analysis.h"
#include "core/model/install_record.h"
#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// A package that moves to another git repository keeps its hash, if its version names only a tag
/// or a branch. Spack tells the two builds apart by their commits. So this asks the host for the
/// commit of each such node that is installed from another recipe, and returns revised facts if
/// the install has another commit. Only repositories in the host's own folders are asked, because
/// planning never uses the network.
std::optional<EcosystemFacts> findMovedSources(const SolvedGraph& graph, const HostSettings& host,
                                               HostAgent& agent,
                                               const QList<InstallRecord>& installs,
                                               PackageLoader& loader);

} // namespace cairn::spack
