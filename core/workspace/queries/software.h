#pragma once

#include "core/catalog/recipe_index.h"
#include "core/model/graph.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// The recipes that one ecosystem has for one name. They belong to the indexes that were searched.
struct Software {
    const Ecosystem* ecosystem = nullptr;
    RecipeIndex::Hits hits; ///< By repository, and then newest first.

    const Recipe& best() const { return *hits.first().recipe; }

    /// The recipe that the graph has, or else the best one whose toolchain it has, or else the
    /// best.
    const Recipe& bestFor(const Graph& graph) const;
};

/// The best names come first. Among names that match equally well, those of the `preferred`
/// ecosystem do, which may be null.
QList<Software> findSoftware(const QList<const RecipeIndex*>& indexes, const Query& query,
                             const Snapshot& snapshot, const Ecosystem* preferred);

} // namespace cairn
