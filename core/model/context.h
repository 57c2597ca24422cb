#pragma once

#include "core/model/host_facts.h"
#include "core/model/recipe_source.h"

#include <stop_token>

namespace cairn {

/// Everything that an answer may depend on.
struct Context {
    std::shared_ptr<const RecipeSource> source;
    HostFacts host;
    std::stop_token stop; ///< Once a stop is requested, answers come early and mean nothing.
};

} // namespace cairn
