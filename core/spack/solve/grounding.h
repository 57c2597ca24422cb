#pragma once

#include "core/spack/solve/graph_variables.h"

namespace cairn::spack {

/// The clauses say that a present node has a dependent, and that a path extends a shorter path. A
/// cycle of nodes or of path literals can satisfy those clauses with no support from outside.
/// Answer set programming calls this an unfounded set.
///
/// This function finds the unfounded sets of the latest model and adds their loop formulas: a
/// member holds only if an edge enters the set from outside, or a member has a reason of its own.
/// Every real graph satisfies a loop formula, and one formula covers all cycles within the set.
/// Returns true if it added clauses.
bool ruleOutGroundless(GraphVariables& variables);

} // namespace cairn::spack
