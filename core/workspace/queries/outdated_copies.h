#pragma once

#include "core/model/proposal.h"
#include "core/workspace/queries/snapshot.h"

/// The functions here keep a site's copies of recipes in step with upstream. Calls block.
namespace cairn {

/// A copy that hides a recipe which has changed since the copy was made, or was last merged.
struct OutdatedCopy {
    RecipeFile file;
    RecipeFile upstream;
    QByteArray diff; ///< What upstream has changed in the recipe and its patches.

    Problem toProblem() const;
};

/// Looks at the recipes of one repository on disk. The first look at a copy searches upstream's
/// history, and later looks use the cache.
QList<OutdatedCopy> outdatedCopiesIn(const QString& folder, const Snapshot& snapshot);

struct MergeChoices {
    enum class Way {
        MarkConflicts, ///< A recipe with conflicts cannot be read until they are resolved by hand.
        PreferCopy,    ///< Where both have changed the same lines, the copy's lines stay.
        PreferUpstream,
        KeepCopy, ///< Takes none of the changes, and only notes that they have been seen.
    };

    Way way = Way::MarkConflicts;
    QString baseRevision; ///< Upstream's revision that the copy was made from, if the user knows.
};

/// Merges upstream's changes into a copy. Patches that the copy lacks are added, and patches that
/// the site has not edited are updated. Each conflict is an error with the code `merge-conflict`.
Result<Proposal> mergeUpstream(const RecipeFile& copy, const MergeChoices& choices,
                               const Snapshot& snapshot);

} // namespace cairn
