// core/easybuild/resolve: turns easyconfigs and easystacks into a dependency graph, as `eb --robot`
// does, and reports missing recipes, cycles and conflicts. A problem does not stop resolution: a
// missing recipe becomes a missing node, and the edge that closes a cycle is dropped. So the graph
// is always acyclic, and each node comes after its dependencies. Closure::origins has the same
// order as the nodes.
#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// A dependency graph, and the easyconfigs and declarations behind it. A Closure must not outlive
/// its EasyconfigLoader.
struct Closure {
    struct Origin {
        const Easyconfig* recipe = nullptr;    ///< Null if the node has no recipe.
        QList<const Dependency*> declarations; ///< One for each edge; null for the toolchain.
    };

    Graph graph;
    QList<Origin> origins; ///< One for each node.
    Problems problems;     ///< Missing and unreadable recipes, and cycles.

    /// Resolves the roots, and reads only the recipes that they lead to. After a problem, as much
    /// of the graph as possible is still resolved. `filters` maps the file id of a root to that
    /// root's own `filter-deps`.
    static Closure of(const QList<RecipeFile>& roots, EasyconfigLoader& loader,
                      const QHash<QString, QStringList>& filters = {});
};

/// Returns the id of the graph node for a match.
QString idOf(const Match& match, bool external);

/// Locates a dependency in its recipe. If `declaration` is null, locates the toolchain.
Location locateDeclaration(const Easyconfig& recipe, const Dependency* declaration,
                           EasyconfigLoader& loader);

} // namespace cairn::easybuild
