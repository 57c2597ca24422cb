#pragma once

#include "core/model/authoring.h"
#include "core/workspace/queries/comparing.h"

/// Brings recipes into the site's repository with their patches. Calls block.
namespace cairn {

/// The patches that a copy at `destination` needs, and does not have beside it yet.
Result<QList<Draft>> companionsFor(const RecipeFile& destination, const RecipeFile& recipe,
                                   const Snapshot& snapshot);

/// The recipe in its usual place, and then those.
Result<QList<Draft>> copyOf(const RecipeFile& recipe, const RecipeDestination& destination,
                            const Snapshot& snapshot);

/// Writes none if one would take the place of a file that says something else.
Result<> writeNewFiles(const QList<Draft>& drafts);

/// The recipes that a graph misses and that tags still have, with all that those miss in turn.
struct Restoration {
    QStringList tags;
    QStringList recipes; ///< Their titles.
    QList<Draft> drafts;
    qsizetype stillMissing = 0;

    /// Tries the newest tags first. The first call for a repository walks all of its tags.
    static Result<Restoration> of(const Targets& targets, const RecipeDestination& destination);
};

QList<Node> missingIn(const Graph& graph);

} // namespace cairn
