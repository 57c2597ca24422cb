#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"
#include "core/model/graph.h"

#include <mutex>

namespace cairn::easybuild {

/// After a keystroke, a graph has nearly the recipes that it had before. Remembering which they
/// were lets them be read while Python is still busy with the text that has changed. Thread-safe.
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
