#pragma once

#include "core/graph/filter.h"
#include "core/workspace/state/builds.h"
#include "ui/shared/look.h"

namespace cairn::ui {

/// How a node stands, in the same words and marks in every pane.
struct Status {
    Mark mark = Mark::ToDo;
    QString text;
};

Status statusOf(const PlannedNode& node);
Status statusOf(const JobProgress& job);

/// By node id: its part in the run, if there is one, or else in the plan.
QHash<QString, Status> statusesOf(const QList<PlannedNode>& planned, const Run* run);

/// By node id: its errors if it has any, or else its part in the run, or else in the plan.
QHash<QString, Status> statusesOf(const Graph& graph, const Builds& builds);

/// Returns the statuses of a filtered graph's nodes. In a comparison, a status says how the node
/// differs.
QHash<QString, Status> statusesOf(const FilteredGraph& shown, const Graph& whole,
                                  const Builds& builds);

Status statusOf(Comparison::Mark::Kind change);

/// Of these nodes' statuses, the one that most needs to be seen.
Status mostPressing(const QHash<QString, Status>& statuses, const QStringList& ids);

} // namespace cairn::ui
