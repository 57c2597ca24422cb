#pragma once

#include <QMap>
#include <QString>

namespace cairn::spack {

/// The commits that the host has found for tags and branches. A new node gets its commit as a
/// variant, as in Spack. HostFacts::ofEcosystems holds these.
struct FoundCommits {
    /// The key is a node's fingerprint and its version.
    QMap<std::pair<QString, QString>, QString> byRecipe;
    bool isClosed = false; ///< A lock pins the hashes and the sources, so no commit may be added.
};

} // namespace cairn::spack
