#include "core/workspace/queries/rebuilding.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/installs.h"

namespace cairn {
namespace {

using InstallsByModule = QHash<QString, InstalledModule>;

Result<RebuildReasons> reasonsToRebuild(const RebuildRequest& request,
                                        const InstallsByModule& installs) {
    RebuildReasons reasons;
    for (const QString& module : request.modules) {
        if (!installs.contains(module))
            return failure("host", compose("The tree has no module %1.%2", module,
                                           didYouMean(module, installs.keys())));
        reasons.insert(module, "A rebuild was asked for.");
    }
    QStringList left = request.dependents ? request.modules : QStringList();
    while (!left.isEmpty()) {
        const QString module = left.takeFirst();
        for (const QString& dependent : installs[module].dependents) {
            if (!installs.contains(dependent) || reasons.contains(dependent))
                continue;
            reasons.insert(dependent, compose("It needs %1, which is rebuilt.", module));
            left.append(dependent);
        }
    }
    return reasons;
}

/// Only a module that was named stops the plan. A dependent that cannot be built stays as it is.
Problem problemOfRebuilding(const QString& module, const QString& cause,
                            const RebuildRequest& request) {
    return {"missing-recipe",
            compose("%1 cannot be rebuilt. %2", module, cause),
            {},
            request.modules.contains(module) ? Severity::Error : Severity::Warning};
}

struct RebuildTargets {
    Snapshot snapshot;
    QList<RecipeFile> files;
    QMap<QString, QString> obstacles; ///< By module.

    void addRecipeOf(const InstalledModule& install) {
        if (install.target.isEmpty()) {
            obstacles[install.module] = "It keeps no recipe, or it is in another tree.";
            return;
        }
        const Result<RecipeFile> file = snapshot.find(install.target);
        if (!file) {
            obstacles[install.module] = compose("No repository has %1.", install.target);
            return;
        }
        if (*file == RecipeFile::onDisk(install.target))
            snapshot = snapshot.withFolderOf(*file);
        files.append(*file);
    }
};

} // namespace

Result<Plan> planRebuild(Host& host, const Snapshot& snapshot, const RebuildRequest& request) {
    InstallsByModule installs;
    for (const InstalledModule& install : CAIRN_TRY(listInstalled(host))) {
        if (!install.inTrash)
            installs.insert(install.module, install);
    }
    const RebuildReasons reasons = CAIRN_TRY(reasonsToRebuild(request, installs));

    RebuildTargets targets{snapshot, {}, {}};
    RebuildReasons outsideStack = reasons;
    if (request.stack) {
        const ResolvedOnHost resolved = CAIRN_TRY(resolveOn(host, snapshot, {*request.stack}));
        for (const Node& node : resolved.pinned.resolution.graph.nodes)
            outsideStack.remove(node.module);
        if (outsideStack.size() < reasons.size())
            targets.files.append(*request.stack);
    }
    for (const QString& module : outsideStack.keys())
        targets.addRecipeOf(installs[module]);

    Plan plan;
    plan.host = CAIRN_TRY(host.profile()).settings;
    if (!targets.files.isEmpty())
        plan = CAIRN_TRY(planOn(host, targets.snapshot, targets.files, Rebuild::Nothing, reasons));
    if (firstError(plan.problems) && plan.nodes.isEmpty())
        return plan;
    plan.nodes.removeIf(std::not_fn(&PlannedNode::runs));
    RebuildReasons unplanned = reasons;
    for (const PlannedNode& node : std::as_const(plan.nodes))
        unplanned.remove(node.module);
    const QString otherModule =
        "Its recipe now gives another module, or none. Name the stack that it was built from.";
    for (const QString& module : unplanned.keys())
        plan.problems.append(
            problemOfRebuilding(module, targets.obstacles.value(module, otherModule), request));
    return plan;
}

} // namespace cairn
