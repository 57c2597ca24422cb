#pragma once

#include "core/graph/filter.h"

namespace cairn {

/// Folds the toolchains, their parts, and the nodes that only they need into one node. The folded
/// node has no outgoing edges. Nearly every node uses it, so only its topmost users keep an edge to
/// it. A toolchain that is small or contains a faulty node is not folded.
void foldToolchain(FilteredGraph& shown);

} // namespace cairn
