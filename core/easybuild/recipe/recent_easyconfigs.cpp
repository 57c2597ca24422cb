#include "core/easybuild/recipe/recent_easyconfigs.h"

namespace cairn::easybuild {
namespace {

/// Loading a recipe does not depend on what the host has installed.
HostFacts withoutModules(HostFacts host) {
    host.installed.reset();
    return host;
}

} // namespace

std::optional<RecentEasyconfigs::Entry> RecentEasyconfigs::find(const RecipeFile& file,
                                                                const QByteArray& contentId,
                                                                const HostFacts& host) {
    const std::scoped_lock lock(m_mutex);
    const Entry* entry = m_entries.object(file.id());
    // One file may be reached through two repositories, and the recipe says through which.
    if (!entry || entry->contentId != contentId || entry->recipe.file.root != file.root ||
        entry->host != withoutModules(host))
        return std::nullopt;
    return *entry;
}

void RecentEasyconfigs::keep(Entry entry) {
    constexpr qsizetype partsPerCost = 10;
    const Easyconfig& recipe = entry.recipe;
    if (!recipe.isPure || recipe.failure)
        return;
    const QString id = recipe.file.id();
    const qsizetype parts =
        recipe.raw("exts_list").items.size() + recipe.raw("crates").items.size();
    entry.host = withoutModules(entry.host);
    const std::scoped_lock lock(m_mutex);
    m_entries.insert(id, new Entry(std::move(entry)), 1 + parts / partsPerCost);
}

} // namespace cairn::easybuild
