#pragma once

#include "core/model/authoring.h"
#include "core/workspace/queries/comparing.h"

/// The functions here copy recipes and their patches into the site's repository. Calls block.
namespace cairn {

/// The patches and other files that a copy at `destination` needs, and does not have beside it yet.
Result<QList<Draft>> companionsFor(const RecipeFile& destination, const RecipeFile& recipe,
                                   const Snapshot& snapshot);

/// Returns drafts that copy the recipe to its usual place, followed by its missing patches.
Result<QList<Draft>> copyOf(const RecipeFile& recipe, const RecipeDestination& destination,
                            const Snapshot& snapshot);

/// Writes the drafts. Nothing is written if any draft would overwrite different content.
Result<> writeNewFiles(const QList<Draft>& drafts);

/// The recipes that are missing from a graph but still exist in git tags, along with their own
/// missing dependencies.
struct RetiredRecipes {
    QStringList tags;
    QStringList recipes; ///< The titles of the restored recipes.
    QList<Draft> drafts;
    qsizetype stillMissing = 0;

    /// Tries the newest tags first. The first call for a repository walks all of its tags.
    static Result<RetiredRecipes> of(const Targets& targets, const RecipeDestination& destination);
};

QList<Node> missingNodesIn(const Graph& graph);

} // namespace cairn
