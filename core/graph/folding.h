#pragma once

#include "core/graph/filter.h"

namespace cairn {

/// Makes one node of the toolchains, their parts, and whatever only those need. It has no edges,
/// and only the topmost of its users have one to it, since nearly every node is a user.
/// A toolchain that is small, or has a fault in it, stays as it is.
void foldToolchain(FilteredGraph& shown);

} // namespace cairn
