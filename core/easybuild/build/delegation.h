#pragma once

#include "core/easybuild/build/build_recipe.h"
#include "core/model/graph.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// Why the host's settings leave a recipe to eb, if they do.
QString reasonToDelegate(BuildRecipe& recipe);

/// Makes a job of having eb build the recipe. `reason` says why, and where in the recipe, and is
/// part of the refusal if the host has no eb.
void delegate(BuildRecipe& recipe, const BuildRecipe::Refusal& reason, const Node& node,
              const Graph& graph, Job::Extent extent, Job& job);

/// The recipes that eb reads to find the toolchains and the dependencies of delegated jobs, by
/// their paths in the run's folder.
Files sharedRecipesFor(const QList<Job>& jobs, const Graph& graph, EasyconfigLoader& loader);

} // namespace cairn::easybuild
