#pragma once

#include "core/easybuild/build_recipe.h"
#include "core/model/graph.h"
#include "core/model/job.h"

namespace cairn::easybuild {

/// Why the host's settings leave a recipe to eb, if they do.
QString reasonToDelegate(BuildRecipe& recipe);

/// Makes a job of having the host's eb build the recipe. `reason` says why, and where in the
/// recipe, and is the refusal if the host has no eb.
void delegate(BuildRecipe& recipe, const Problem& reason, Job& job);

/// Gives the delegated jobs what eb reads to find their toolchains and dependencies, and the
/// command that asks eb for its own plan, if that could differ from Cairn's.
void briefEb(QList<Job>& jobs, const Graph& graph, const HostSettings& host, Library& library);

} // namespace cairn::easybuild
