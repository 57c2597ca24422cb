#pragma once

#include "core/model/proposal.h"

namespace cairn {

/// Each version that gives way to another between two graphs, in the order of the names. The
/// changes have keys, and no choices yet. `drafts` are the files that lead to the later graph.
QList<VersionChange> versionChanges(const Graph& before, const Graph& after,
                                    const QList<Draft>& drafts);

/// The nodes of the later graph that no install of the earlier graph can stand for: each is new,
/// or its recipe is among the drafts, or it depends on such a node. Dependencies come first.
QList<Node> rebuildsBetween(const Graph& before, const Graph& after, const QList<Draft>& drafts);

/// Finds a version that an edit has changed in one place, while the rest of the graph has not
/// followed: the old version is still in use, or the new version has no recipe.
std::optional<VersionChange> partialChangeBetween(const Graph& before, const Graph& after);

} // namespace cairn
