#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// Package repositories that Spack can read, with only the packages of one graph. Spack does not
/// check that a package is the one that a lock was made from, so the packages travel with the lock.
struct SentRecipes {
    Files files;
    QList<std::pair<QString, QString>> repos; ///< Namespace and folder, in order of precedence.
    Problems problems;                        ///< Files that cannot be read.

    /// `imported` are the modules that the graph's packages import.
    static SentRecipes of(const SolvedGraph& graph, const QMap<QString, Module>& imported,
                          const PackageLoader& loader);
};

} // namespace cairn::spack
