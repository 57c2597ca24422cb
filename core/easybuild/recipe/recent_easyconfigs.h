#pragma once

#include "core/easybuild/recipe/easyconfig.h"

#include <QCache>

#include <mutex>

namespace cairn::easybuild {

/// Keeps the easyconfigs that were loaded last. A keystroke changes one recipe, so the next graph
/// can take all the others from here. Thread-safe.
class RecentEasyconfigs {
public:
    /// An easyconfig, with all that it was made from.
    struct Entry {
        Easyconfig recipe;
        QByteArray contentId;
        HostFacts host;
        Toolchain toolchain;           ///< As the recipe spells it, before templates are expanded.
        QList<Dependency> ofToolchain; ///< These have set some of its templates.
    };

    /// The caller has yet to check that the toolchain still has the same dependencies.
    std::optional<Entry> find(const RecipeFile& file, const QByteArray& contentId,
                              const HostFacts& host);
    void keep(Entry entry);

private:
    /// A recipe costs one, and one more for each ten extensions or crates.
    static constexpr qsizetype mostCost = 1500;

    std::mutex m_mutex;
    QCache<QString, Entry> m_entries{mostCost};
};

} // namespace cairn::easybuild
