#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// A graph, and the easyconfigs and declarations behind it. Lives no longer than its
/// EasyconfigLoader.
struct Closure {
    struct Origin {
        const Easyconfig* recipe = nullptr;    ///< Null if the node has none.
        QList<const Dependency*> declarations; ///< One for each edge; null for the toolchain.
    };

    Graph graph;
    QList<Origin> origins; ///< One for each node.
    Problems problems;     ///< Missing and unreadable recipes, and cycles.

    /// Reads only what the roots lead to. A fault costs no more of the graph than it must.
    /// `filters` has the `filter-deps` of those roots that have their own, by the root's id.
    static Closure of(const QList<RecipeFile>& roots, EasyconfigLoader& loader,
                      const QHash<QString, QStringList>& filters = {});
};

/// That of its node.
QString idOf(const Match& match, bool external);

/// Where a recipe asks for a dependency or, given null, for its toolchain.
Location locateDeclaration(const Easyconfig& recipe, const Dependency* declaration,
                           EasyconfigLoader& loader);

} // namespace cairn::easybuild
