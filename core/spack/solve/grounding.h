#pragma once

#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// A node needs a dependent, and a path needs a shorter one, so a circle of either holds itself up.
/// This rules out all such circles around what the latest solution claims without ground: there are
/// too many to rule out one by one. True if it has had to.
bool ruleOutGroundless(GraphVariables& variables);

} // namespace cairn::spack
