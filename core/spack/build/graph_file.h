#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// The folder in which Cairn's own builder installs.
QString installRootOf(const HostSettings& host);

/// ROOT/PLATFORM-TARGET/NAME-VERSION-HASH, or the place of an external.
QString installFolderOf(const SolvedNode& node, const HostSettings& host);

/// The `package_attributes` that the configuration gives to the node's package.
QJsonObject packageAttributesOf(const SolvedNode& node);

/// The prefix of each node that another store has installed, by the node's hash.
using Borrowed = QHash<QString, QString>;

/// The graph as resources/python/spack/graph.py reads it.
QJsonObject graphFile(const SolvedGraph& graph, const HostSettings& host, const Borrowed& borrowed,
                      const PackageLoader& loader);

/// The nodes as Spack stores them. The jobs make each spec.json and the tree's index from these.
QJsonObject specsFile(const SolvedGraph& graph, const Borrowed& borrowed);

/// What the jobs of a run share: that graph, the runtime, and the modules that it will import.
Files runtimeFiles(const QJsonObject& graph, const QMap<QString, Module>& modules,
                   const PackageLoader& loader);

/// All but package.py that a package's folder holds, by their paths from there.
QMap<QString, RecipeFile> filesBeside(const RecipeFile& package, const RecipeSource& source);

} // namespace cairn::spack
