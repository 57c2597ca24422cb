#pragma once

#include "core/spack/package/package_loader.h"

namespace cairn::spack {

/// A SpackLock is a spack.lock whose nodes can be built as they are.
struct SpackLock {
    static constexpr qint64 sizeLimit = 64 << 20;

    struct Root {
        QString hash;
        QString spec;
        QString group;
    };

    QList<Root> roots;
    QList<Root> includedRoots; ///< These are the roots of the locks that its stack included.
    PrebuiltIndex nodes;

    /// Fails for a lock from before Spack 1.0, and if a node is missing or has no package.
    static Result<SpackLock> read(const RecipeFile& file, const PackageLoader& loader);

    /// The text of a lock that holds nothing.
    static QByteArray empty();
};

/// The graph that Spack has written into a spack.lock, of lock file version 4 or later.
Result<Graph> readLock(const RecipeFile& lock, const PackageLoader& loader);

/// How the spack.lock beside a stack, if there is one, differs from Cairn's graph.
Problems lockDifferences(const RecipeFile& stack, const Graph& graph, const PackageLoader& loader);

} // namespace cairn::spack
