#pragma once

#include "core/repo/history.h"
#include "core/workspace/queries/bisect_question.h"

namespace cairn {

/// The commit at which the targets stopped resolving, or at which a node changed.
struct Culprit {
    Commit commit;
    std::optional<Commit> merge; ///< The merge that brought the commit in from a side branch.

    /// Earlier commits that cannot be judged, and may be the cause in the place of `commit`.
    QList<Commit> candidates;

    QString deed;          ///< Such as "changed the version of zlib".
    Problems errors;       ///< The errors that the commit has brought.
    Comparison comparison; ///< What it has done to the graph. Empty if it has brought errors.
    QStringList paths;     ///< The changed files that bear on the graph.
    QByteArray diff;       ///< The diff of these files.
    qsizetype otherFiles = 0;
    qsizetype solves = 0;

    /// A few lines that name the commit, and say how sure that is.
    QStringList toLines() const;
};

/// Is told how many commits have been tried, and how many tries are expected in all.
using BisectProgress = std::function<void(int done, int total)>;

/// Finds the culprit by solving. With no `node`, it looks for the commit that broke the targets.
/// The ranges are searched in turn, until one of them has the culprit. Blocks.
Result<Culprit> bisect(Targets targets, const QList<CommitRange>& ranges, const QString& node,
                       const BisectProgress& progress);

} // namespace cairn
