#pragma once

#include "core/easybuild/resolve/closure.h"

/// HierarchicalMNS, in which a compiler's module brings the software built with it into view.
namespace cairn::easybuild {

/// The folder of a toolchain's modules: `Core`, `Compiler/GCC/13.3.0` or
/// `MPI/GCC/13.3.0/OpenMPI/5.0.3`. Nothing if only eb can tell.
std::optional<QString> levelOf(const Toolchain& toolchain, EasyconfigLoader& loader);

/// The folder that the module of a compiler or an MPI brings into view, if any.
QString levelOpenedBy(const Easyconfig& recipe, EasyconfigLoader& loader);

/// Renames the modules of a graph, and reports two recipes that would share one.
Problems arrangeInLevels(Closure& closure, EasyconfigLoader& loader);

/// What the node's module loads: the parts of its toolchain and its dependencies, but for those
/// that a user must have loaded to see it.
QStringList loadsInHierarchy(const Node& node, const Graph& graph, EasyconfigLoader& loader);

} // namespace cairn::easybuild
