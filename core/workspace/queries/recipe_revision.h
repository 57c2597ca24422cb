#pragma once

#include "core/repo/history.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// The text of a recipe, now or at a git revision. Calls block.
struct RecipeRevision {
    std::optional<RecipeFile> file; ///< Without a file, the text is empty.
    QString revision;               ///< If empty, the file is read from the snapshot.

    QString title() const;
    Result<QByteArray> read(const Snapshot& snapshot) const;
};

/// Returns a unified diff, which is empty if the texts are the same.
Result<QByteArray> diffBetween(const RecipeRevision& before, const RecipeRevision& after,
                               const Snapshot& snapshot);

/// Shortens a commit id to eight digits. Any other revision is returned unchanged.
QString abbreviated(const QString& revision);

} // namespace cairn
