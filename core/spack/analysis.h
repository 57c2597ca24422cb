#pragma once

#include "core/model/analysis.h"
#include "core/spack/edit/choice_solver.h"

namespace cairn::spack {

struct SolvedGraph;

/// True for a spack.lock, which holds a graph that Spack has solved.
bool isSpackLock(const RecipeFile& file);

/// A lock is Spack's to write, so a package in a lock is looked at by itself.
Selection editableSelection(const Selection& selection);

/// The analysis must be one that analyse() has made.
const SolvedGraph& solvedGraphOf(const Analysis& analysis);

/// Solves specs, packages and environments, or reads a lock. The analyses that share `solvers` hand
/// the solvers of their forms on to each other.
SharedAnalysis
analyse(const QList<RecipeFile>& targets, const Context& context,
        const std::shared_ptr<PackageCache>& cache,
        const std::shared_ptr<WarmSolvers>& solvers = std::make_shared<WarmSolvers>());

} // namespace cairn::spack
