#include "core/plan/rehearsal.h"

#include "core/base/text.h"

#include <QHash>

namespace cairn {

Problems adoptRehearsal(const QList<RehearsedModule>& rehearsal, Graph& graph, QList<Job>& jobs) {
    QHash<QString, RehearsedModule> named;
    for (const RehearsedModule& module : rehearsal)
        named.insert(module.id, module);
    for (Job& job : jobs) {
        if (named.contains(job.id)) {
            job.module.name = named[job.id].name;
            job.module.level = named[job.id].level;
        }
    }
    Problems problems;
    for (Node& node : graph.nodes) {
        if (named.contains(node.id)) {
            node.level = named[node.id].level;
            node.module = named.take(node.id).name;
        } else if (node.file) {
            problems.append({"eb-differs",
                             compose("With the site's hooks, eb does without %1. To leave it out "
                                     "here too, add it to filter-deps.",
                                     node.module),
                             {node.file->id()},
                             Severity::Warning});
        }
    }
    for (const RehearsedModule& extra : rehearsal) {
        if (named.contains(extra.id))
            problems.append(
                {"eb-differs",
                 compose(extra.installed
                             ? "With the site's hooks, eb also uses %1."
                             : "With the site's hooks, eb also needs %1. Build that first.",
                         extra.name),
                 {},
                 extra.installed ? Severity::Warning : Severity::Error});
    }
    return problems;
}

} // namespace cairn
