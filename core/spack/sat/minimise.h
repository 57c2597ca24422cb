#pragma once

#include "core/spack/sat/formula.h"

#include <functional>

namespace cairn::spack {

/// A CostTerm is a cost in unary: each level whose literal holds adds its weight. Weights must be
/// positive, and each level's literal must imply the literal of the level before it.
struct CostTerm {
    struct Level {
        Literal literal;
        int weight = 1;
    };

    std::vector<Level> levels;
    Literal counts = yes; ///< The term costs nothing unless this literal holds.
};

using Cost = std::vector<CostTerm>;

/// Adds clauses that leave only the models of least cost, so successive calls minimise
/// lexicographically. `solve` must call Formula::solve, and may add lazy clauses and call it again.
/// Returns false if a call fails with no cost literal in its core, which means that the formula has
/// no model or was stopped. If no cost is left to assume, `solve` is not called.
///
/// The algorithm is OLL, which is core-guided. It assumes that every cost literal is false. Each
/// unsatisfiable core raises the lower bound and is relaxed with a totalizer. The first model that
/// meets all remaining assumptions is optimal, and those assumptions become unit clauses. This is
/// fast when nearly every package can have its first choice, because there are few cores.
bool minimise(Formula& formula, const Cost& cost,
              const std::function<bool(const Literals&)>& solve);

} // namespace cairn::spack
