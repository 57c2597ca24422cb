#pragma once

#include "core/model/graph.h"
#include "core/model/job.h"

namespace cairn {

/// A line of the host's own `eb --dry-run`.
struct RehearsedModule {
    QString id;
    QString level;
    QString name; ///< With its level.
    bool installed = false;
};

/// Gives nodes and jobs the names that eb has for their modules, and reports where the site's
/// hooks make its graph another than Cairn's.
Problems adoptRehearsal(const QList<RehearsedModule>& rehearsal, Graph& graph, QList<Job>& jobs);

} // namespace cairn
