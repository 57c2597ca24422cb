#pragma once

#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// A graph, with the targets and the settings that it has been solved from.
struct SolvedStack {
    const SolvedGraph& graph;
    const Environment& environment;
    QList<RecipeFile> targets;
};

} // namespace cairn::spack
