#pragma once

#include "core/spack/solve/solver.h"

namespace cairn::spack {

/// Why a request has no solution, in at most ten lines, with the smallest changes that give it one.
/// Those are to the user's specs, or else to the versions that an `editable` package pins.
Problem refusalOf(Solver& solver, const QList<RecipeFile>& editable);

/// The fewest wishes to give up, starting with `first`, for the question to become possible.
/// Nothing if `mayGo` does not allow enough.
std::optional<Assumptions> correctionSetFor(FeasibilitySolver& feasibility,
                                            const FeasibilitySolver::Question& question,
                                            const Assumption& first,
                                            const std::function<bool(const Assumption&)>& mayGo);

} // namespace cairn::spack
