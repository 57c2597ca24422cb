#include "core/easybuild/resolve/recipe_prefetcher.h"

#include "core/base/lists.h"

#include <future>

namespace cairn::easybuild {

void RecipePrefetcher::prefetch(EasyconfigLoader& loader, const QList<RecipeFile>& targets) const {
    std::unique_lock lock(m_mutex);
    const QList<RecipeFile> files = m_targets == targets ? m_files : QList<RecipeFile>();
    lock.unlock();
    const auto isDraft = [&](const RecipeFile& file) {
        return loader.context().source->isDraft(file);
    };
    const QList<RecipeFile> drafts = filtered(files, isDraft);
    if (drafts.isEmpty())
        return;
    EasyconfigLoader other = loader;
    auto evaluating = std::async(std::launch::async, [&] {
        for (const Easyconfig* draft : other.load(drafts))
            other.outline(*draft);
    });
    loader.load(filtered(files, std::not_fn(isDraft)));
    evaluating.get();
    loader.absorb(std::move(other));
}

void RecipePrefetcher::remember(const QList<RecipeFile>& targets, const Graph& graph) {
    const std::scoped_lock lock(m_mutex);
    m_targets = targets;
    m_files = recipeFilesOf(graph);
}

} // namespace cairn::easybuild
