// core/easybuild/build: turns the nodes of a graph into jobs. Cairn builds a recipe itself only if
// it can honour every parameter and every setting of the site. Any other recipe is delegated to eb.
#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// Turns one node's easyconfig into a job, or into the reasons why Cairn will not build it.
/// `options` are those of the stack entry that first leads to the node.
Job jobFor(const Easyconfig& easyconfig, const Node& node, const Graph& graph,
           const EbSettings& options, const HostSettings& host, Job::Extent extent,
           EasyconfigLoader& loader);

/// Most jobs have the same settings, and the same obstacles on the host. This keeps each once.
void shareEqualParts(QList<Job>& jobs);

} // namespace cairn::easybuild
