#pragma once

#include "core/easybuild/resolve/recipe_prefetcher.h"
#include "core/model/analysis.h"

namespace cairn::easybuild {

bool isEasystack(const RecipeFile& file);

/// Resolves easyconfigs and easystacks.
SharedAnalysis analyse(const QList<RecipeFile>& targets, const Context& context,
                       const std::shared_ptr<Reader>& reader, RecipePrefetcher& prefetcher);

} // namespace cairn::easybuild
