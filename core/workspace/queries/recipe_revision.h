#pragma once

#include "core/repo/history.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// One text that a recipe has, or has had. Calls block.
struct RecipeRevision {
    std::optional<RecipeFile> file; ///< With none, the text is empty.
    QString revision;               ///< With none, the file as the snapshot has it.

    QString title() const;
    Result<QByteArray> read(const Snapshot& snapshot) const;
};

/// A unified diff. Empty if the texts are the same.
Result<QByteArray> diffBetween(const RecipeRevision& before, const RecipeRevision& after,
                               const Snapshot& snapshot);

/// The first digits of a commit's id, or any other revision as it is.
QString abbreviated(const QString& revision);

} // namespace cairn
