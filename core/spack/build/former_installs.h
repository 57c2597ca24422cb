#pragma once

#include "core/model/analysis.h"
#include "core/model/install_record.h"
#include "core/spack/build/solved_stack.h"

namespace cairn::spack {

/// The installs that a release before Spack's hashes has built, the newest first. Their folders and
/// modules have other hashes than their nodes have now. HostFacts::ofEcosystems holds them.
struct FormerInstalls {
    QList<InstallRecord> records;
    QSet<QString> currentIds; ///< A node that is installed under its own id needs no other.
};

/// Gives a node the id, the module and the folder of a former install, if the record of that
/// install says that it is this very build. The node keeps its hash. The record must have the
/// node's fingerprint, version, variants and flags, and name the installs that the node runs with.
void adoptFormerInstalls(SolvedGraph& graph, const FormerInstalls& installs);

/// Returns the tree's records of all installs of the graph's packages, the newest first.
Result<QList<InstallRecord>> installsNamedIn(const SolvedGraph& graph, const QString& prefix,
                                             HostAgent& agent);

/// Returns revised facts if the graph adopts other installs among these records than it has. Only
/// Cairn's own builder can use them, since Spack builds with what is in its own store.
Result<std::optional<EcosystemFacts>> findFormerInstalls(const SolvedStack& stack,
                                                         const HostSettings& host, HostAgent& agent,
                                                         const QList<InstallRecord>& records,
                                                         const HostFacts& facts);

} // namespace cairn::spack
