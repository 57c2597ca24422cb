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

    /// Fails for a lock from before Spack 1.0, and if a node is missing.
    static Result<SpackLock> read(const RecipeFile& file, const PackageLoader& loader);

    /// Fails, with no location, if a node has no package in the repositories.
    Result<> checkPackages(const PackageLoader& loader) const;

    /// The text of a lock that holds nothing.
    static QByteArray empty();
};

/// The place of a stack's spack.lock, which need not exist. A stack that lies beside a spack.yaml
/// has no such place, because the lock there is that of the spack.yaml.
std::optional<RecipeFile> spackLockOf(const RecipeFile& stack, const RecipeSource& source);

/// The graph that Spack has written into a spack.lock, of lock file version 4 or later.
Result<Graph> readLock(const RecipeFile& lock, const PackageLoader& loader);

/// How the spack.lock beside a stack, if there is one, differs from Cairn's graph.
Problems lockDifferences(const RecipeFile& stack, const Graph& graph, const PackageLoader& loader);

} // namespace cairn::spack
