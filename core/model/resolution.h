#pragma once

#include "core/base/problem.h"
#include "core/model/graph.h"
#include "core/model/tool.h"

namespace cairn {

/// The commit behind each revision that a stack names, by the project and the revision's name.
using PinnedRevisions = QMap<std::pair<QString, QString>, QString>;

/// One entry of a stack, or a target that is no stack.
struct ResolvedEntry {
    QString target;
    QStringList nodes; ///< The ids of its roots. A matrix has several, and an error leaves none.

    bool operator==(const ResolvedEntry&) const = default;
};

/// As much of the graph of some recipes and stacks as is known, and every problem in it.
struct Resolution {
    Graph graph;
    Problems problems;
    QList<ResolvedEntry> entries;
    PinnedRevisions revisions;
    Tool tool;                         ///< The managed tool that the host would build with, if any.
    bool usesInstalledModules = false; ///< The graph depends on which modules the host has.

    bool solvable() const { return !firstError(problems); }

    /// Sorts the problems, errors first and the targets' before those of their dependencies.
    /// Marks each node whose recipe has an error as broken.
    void finish(const QList<RecipeFile>& targets);

    /// The same resolution without the fixes that edit a file.
    Resolution withoutEdits() const;
};

} // namespace cairn
