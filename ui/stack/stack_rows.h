#pragma once

#include "core/model/releases.h"
#include "core/workspace/state/builds.h"
#include "ui/shared/status.h"
#include "ui/shared/table_model.h"

namespace cairn::ui {

/// All that the rows of the stack's table are made of. It is a cheap copy of the window's state, so
/// that thousands of rows can be made, filtered and sorted off the window's thread.
struct StackRows {
    enum Column { Software, Version, Flavour, Newer, FirstHost };

    struct HostColumn {
        QList<ResolvedEntry> entries;
        QList<PlannedNode> planned;
        std::optional<Run> run;
        Status otherwise; ///< For an entry that the host has no plan for.

        static HostColumn of(const Builds& builds);
    };

    QString stackFile;
    QList<StackEntry> entries;
    Resolution resolution;
    QList<Update> updates;
    QList<HostColumn> hosts;
    QString filter;
    int sortColumn = -1; ///< With none, the rows are in the order of the file.
    Qt::SortOrder order = Qt::AscendingOrder;

    /// The key of a row is the position of its entry.
    QList<TableModel::Row> make() const;
};

} // namespace cairn::ui
