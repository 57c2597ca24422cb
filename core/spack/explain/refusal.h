#pragma once

#include "core/spack/solve/solver.h"

namespace cairn::spack {

/// Why a request has no solution, in at most ten lines, with the smallest changes that give it one.
/// Those are to the user's specs, or else to the versions that an `editable` package pins.
Problem refusalOf(Solver& solver, const QList<RecipeFile>& editable);

/// The fewest wishes to give up, starting with `first`, for the question to become possible.
/// Nothing if `mayGo` does not allow enough.
std::optional<Premises> sacrificeFor(Trials& trials, const Trials::Question& question,
                                     const Premise& first,
                                     const std::function<bool(const Premise&)>& mayGo);

} // namespace cairn::spack
