#pragma once

#include "core/easybuild/resolve/closure.h"

/// EasyBuild's HierarchicalMNS, in which loading a compiler's module makes the modules built with
/// that compiler available.
namespace cairn::easybuild {

/// The folder of a toolchain's modules: `Core`, `Compiler/GCC/13.3.0` or
/// `MPI/GCC/13.3.0/OpenMPI/5.0.3`. Nothing if only eb can tell.
std::optional<QString> levelOf(const Toolchain& toolchain, EasyconfigLoader& loader);

/// Returns the folder that the module of a compiler or an MPI adds to MODULEPATH, if any.
QString modulePathAddedBy(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Renames the modules of a graph, and reports two recipes that would get the same module name.
Problems applyHierarchicalNames(Closure& closure, EasyconfigLoader& loader);

/// Returns the modules that the node's module loads: the parts of its toolchain and its
/// dependencies, except the modules that a user must already have loaded to see the node's module.
QStringList loadsInHierarchy(const Node& node, const Graph& graph, EasyconfigLoader& loader);

} // namespace cairn::easybuild
