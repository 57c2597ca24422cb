#pragma once

#include "core/spack/sat/formula.h"

#include <functional>

namespace cairn::spack {

/// A cost that grows in steps: each rung that holds adds its weight, and implies the one before.
struct CostTerm {
    struct Level {
        Literal literal;
        int weight = 1;
    };

    std::vector<Level> levels;
    Literal counts = yes; ///< There is no cost unless this holds.
};

using Cost = std::vector<CostTerm>;

/// Adds clauses that leave just the cheapest solutions. It climbs from below, by the cores of
/// failed attempts (OLL), which is quick when nearly everything can have its first choice.
/// `solve` is that of the formula, with any checks of the caller's. False if there is no solution.
bool minimise(Formula& formula, const Cost& cost,
              const std::function<bool(const Literals&)>& solve);

} // namespace cairn::spack
