#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/graph.h"

#include <mutex>

namespace cairn::easybuild {

/// Remembers the recipes of the last graph. After a keystroke the graph has nearly the same
/// recipes, so they can be loaded while Python is still evaluating the edited text. Thread-safe.
class RecipePrefetcher {
public:
    void prefetch(EasyconfigLoader& loader, const QList<RecipeFile>& targets) const;
    void remember(const QList<RecipeFile>& targets, const Graph& graph);

private:
    mutable std::mutex m_mutex;
    QList<RecipeFile> m_targets;
    QList<RecipeFile> m_files;
};

} // namespace cairn::easybuild
