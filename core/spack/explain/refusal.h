// core/spack/explain: turns what is wrong with a request or a package into Problems. Unknown names
// and versions are reported with the nearest match. For an unsolvable request, the solver gives a
// set of conflicting assumptions, and this folder words them as notes that point at their
// directives. The fixes for such a request come from correction sets, which the solver has found
// satisfiable. Nothing here writes a file.
#pragma once

#include "core/spack/solve/solver.h"

namespace cairn::spack {

/// Explains in at most ten lines why a request has no solution, and offers small fixes that make it
/// solvable. The fixes remove constraints from the user's specs. If no such fix exists, they remove
/// version constraints from the dependencies of an `editable` package.
Problem refusalOf(Solver& solver, const QList<RecipeFile>& editable);

/// Finds a correction set: assumptions whose removal makes the question satisfiable. The search
/// starts from `first`, adds only assumptions that `mayGo` accepts, and then drops the assumptions
/// that were not needed. Returns nothing if it finds no set of at most eight.
std::optional<Assumptions> correctionSetFor(FeasibilitySolver& feasibility,
                                            const FeasibilitySolver::Question& question,
                                            const Assumption& first,
                                            const std::function<bool(const Assumption&)>& mayGo);

} // namespace cairn::spack
