#pragma once

#include "core/easybuild/recipe/recent_easyconfigs.h"
#include "core/model/analysis.h"
#include "core/reader/reader.h"

namespace cairn::easybuild {

bool isEasystack(const RecipeFile& file);

/// Resolves easyconfigs and easystacks.
SharedAnalysis analyse(const QList<RecipeFile>& targets, const Context& context,
                       const std::shared_ptr<Reader>& reader,
                       const std::shared_ptr<RecentEasyconfigs>& recent);

} // namespace cairn::easybuild
