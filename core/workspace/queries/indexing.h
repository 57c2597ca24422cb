#pragma once

#include "core/catalog/recipe_index.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

struct Indexed {
    /// A recipe that cannot be read is in it all the same, since it is the one to open and mend.
    std::shared_ptr<const RecipeIndex> index;
    Problems unreadable;
    qsizetype recipesRead = 0; ///< The others were as the stored index had them.
};

/// What indexOf() reports while it works. Either function may be null.
struct IndexingListener {
    /// Before a long read, gets an index in which the unread recipes are known by their file names.
    std::function<void(std::shared_ptr<const RecipeIndex>)> takeNames;
    std::function<void(int done, int total)> progress;
};

/// Blocks while it reads the recipes that have changed since the repository was last indexed.
Indexed indexOf(const std::shared_ptr<const Repository>& repository, const Snapshot& snapshot,
                const IndexingListener& listener = {});

/// A recipe that takes the place of one in a later index.
struct Shadow {
    const Recipe* winner;
    const Recipe* hidden;
};

/// For the indexes in order of precedence. Linear in all but the first.
QList<Shadow> shadowsAmong(const QList<const RecipeIndex*>& indexes);

} // namespace cairn
