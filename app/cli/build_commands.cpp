#include "app/cli/commands.h"
#include "app/cli/following.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/rebuilding.h"
#include "core/workspace/queries/stack_lock.h"

#include <ranges>

namespace cairn::cli {
namespace {

struct Planned {
    std::shared_ptr<Host> host;
    Plan plan;
};

/// Of two nodes with one name, the one nearer the roots is meant.
Result<Plan> narrowedTo(const QString& name, const Plan& plan) {
    if (name.isEmpty() || firstError(plan.problems))
        return plan;
    for (const PlannedNode& node : plan.nodes | std::views::reverse) {
        if (node.id == name || node.module.section('/', -2, -2) == name)
            return plan.upTo(node.id);
    }
    return failure("no-such-node", compose("The graph has no %1.", name));
}

Rebuild rebuildOf(const Arguments& arguments) {
    if (arguments.rebuild)
        return Rebuild::TargetsAndOutOfDate;
    return arguments.outdated ? Rebuild::OutOfDate : Rebuild::Nothing;
}

Result<QList<Planned>> planTargets(const Arguments& arguments) {
    const auto [snapshot, files] =
        CAIRN_TRY(openTargets(arguments, arguments.operands, Reading::ForNoHost));
    QList<Planned> plans;
    for (const auto& host : CAIRN_TRY(openHosts(arguments, snapshot))) {
        const Plan plan = CAIRN_TRY(planOn(*host, snapshot, files, rebuildOf(arguments)));
        plans.append({host, CAIRN_TRY(narrowedTo(arguments.only, plan))});
    }
    return plans;
}

Result<QList<Planned>> planModules(const Arguments& arguments) {
    const QStringList stacks =
        arguments.stack.isEmpty() ? QStringList() : QStringList{arguments.stack};
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, stacks, Reading::ForNoHost));
    RebuildRequest request{arguments.operands, arguments.dependents, {}};
    if (!files.isEmpty())
        request.stack = files.first();
    QList<Planned> plans;
    for (const auto& host : CAIRN_TRY(openHosts(arguments, snapshot)))
        plans.append({host, CAIRN_TRY(planRebuild(*host, snapshot, request))});
    return plans;
}

bool canStart(const QList<Planned>& plans) {
    return std::ranges::none_of(plans,
                                [](const Planned& p) { return firstError(p.plan.problems); });
}

QJsonObject jsonOfPlan(const Plan& plan) {
    const auto entry = [](const PlannedNode& node) {
        return QJsonObject{{"id", node.id},
                           {"module", node.module},
                           {"action", nameOf(node.action)},
                           {"builder", node.builder},
                           {"reason", node.reason},
                           {"tool", node.tool.name.isEmpty() ? QJsonValue() : node.tool.toJson()}};
    };
    return {{"host", plan.host.name},
            {"prefix", plan.host.tree.prefix},
            {"nodes", jsonArray(plan.nodes, entry)},
            {"problems", toJson(plan.problems)}};
}

void printNotices(const Plan& plan) {
    print(plan.problems, Stream::Messages);
    for (const Tool& tool : plan.tools()) {
        if (!tool.version.isEmpty())
            print(compose(tool.isManaged() ? "Delegating to %1, which Cairn manages."
                                           : "Delegating to the host's %1.",
                          tool.toText()),
                  Stream::Messages);
    }
    if (!plan.updatedLast.isEmpty())
        print(compose("The last job updates the %1.", plan.updatedLast), Stream::Messages);
    if (const qsizetype count = plan.count(PlannedNode::Action::KeepOutOfDate))
        print(compose("Out of date, and left as it is without --outdated: %1.",
                      counted(count, "install")),
              Stream::Messages);
}

Result<QList<RunOnHost>> startAll(const QList<Planned>& plans) {
    QList<RunOnHost> runs;
    for (const auto& [host, plan] : plans) {
        if (plan.jobs.isEmpty()) {
            CAIRN_TRY(markWanted(*host, plan));
            print(compose("Nothing to build in %1 on %2.", plan.host.tree.prefix, plan.host.name),
                  Stream::Messages);
            continue;
        }
        for (const PlannedNode& node : plan.nodes) {
            if (node.action == PlannedNode::Action::Rebuild)
                print(compose("Rebuilding %1. %2", node.module, node.reason), Stream::Messages);
        }
        runs.append({host, CAIRN_TRY(startRun(*host, plan))});
        print(compose("Building %1 of %2 into %3 on %4, as run %5", plan.countToBuild(),
                      plan.nodes.size(), plan.host.tree.prefix, plan.host.name, runs.last().run.id),
              Stream::Messages);
    }
    return runs;
}

Outcome showPlans(const QList<Planned>& plans, const Arguments& arguments) {
    for (const auto& [host, plan] : plans) {
        if (arguments.json) {
            printJson(jsonOfPlan(plan));
            continue;
        }
        if (plans.size() > 1)
            print(plan.host.name + ':');
        printTable(mapped(plan.nodes, [](const PlannedNode& node) {
            return QStringList{nameOf(node.action), node.module,
                               node.runs() ? node.builder : QString(), node.reason};
        }));
        printNotices(plan);
    }
    return canStart(plans) ? Exit::Success : Exit::Failure;
}

Outcome carryOut(const QList<Planned>& plans, const Arguments& arguments) {
    for (const Planned& planned : plans)
        printNotices(planned.plan);
    QList<RunOnHost> runs = canStart(plans) ? CAIRN_TRY(startAll(plans)) : QList<RunOnHost>();
    if (!arguments.detach)
        CAIRN_TRY(followToEnd(runs, OnInterrupt::Cancel));

    bool allSucceeded = true;
    for (const auto& [host, plan] : plans) {
        const RunOnHost* entry = findBy(runs, &RunOnHost::host, host);
        const bool succeeded =
            canStart(plans) && (!entry || arguments.detach || entry->run.succeeded());
        allSucceeded = allSucceeded && succeeded;
        QJsonObject result = jsonOfPlan(plan);
        result["succeeded"] = succeeded;
        if (entry)
            result["run"] = toJson(entry->run);
        if (arguments.json)
            printJson(result);
        else if (entry && arguments.detach)
            print(entry->run.id);
        if (entry && !arguments.detach)
            print(compose("%1: %2.%3", plan.host.name, entry->run.summary(),
                          succeeded ? " To use it: " + plan.usage : QString()),
                  Stream::Messages);
    }
    return allSucceeded ? Exit::Success : Exit::Failure;
}

} // namespace

Outcome plan(const Arguments& arguments) {
    return showPlans(CAIRN_TRY(planTargets(arguments)), arguments);
}

Outcome build(const Arguments& arguments) {
    return carryOut(CAIRN_TRY(planTargets(arguments)), arguments);
}

Outcome rebuild(const Arguments& arguments) {
    const QList<Planned> plans = CAIRN_TRY(planModules(arguments));
    return arguments.dryRun ? showPlans(plans, arguments) : carryOut(plans, arguments);
}

Outcome fetchSources(const Arguments& arguments) {
    const auto [snapshot, files] =
        CAIRN_TRY(openTargets(arguments, arguments.operands, Reading::ForNoHost));
    const auto report = [](const QString& name, int done, int total) {
        print(compose("[%1/%2] %3", done + 1, total, name), Stream::Messages);
    };
    const auto warn = [](const Problem& problem) {
        print("  " + problem.message, Stream::Messages);
    };
    const QString folder = arguments.into.isEmpty() ? QString() : absolutePath(arguments.into);
    const auto [paths, problems] =
        CAIRN_TRY(cairn::fetchSources(*CAIRN_TRY(openOneHost(arguments, snapshot)), snapshot,
                                      {files, !arguments.hosts.isEmpty(), folder, report, warn}));
    if (arguments.json) {
        printJson({{"files", jsonArray(paths)}, {"problems", toJson(problems)}});
    } else {
        for (const QString& path : paths)
            print(shortened(path));
        print(problems, Stream::Messages);
    }
    return firstError(problems) ? Exit::Failure : Exit::Success;
}

Outcome lock(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    if (!snapshot.isStack(files.first()))
        return failure("usage", "Only a stack file can have a lock.", {files.first().id()});
    QString path = lockOf(files.first()).id();
    if (arguments.spack) {
        path = CAIRN_TRY(writeToolLock(snapshot, files.first()));
    } else {
        const auto host = CAIRN_TRY(openOneHost(arguments, snapshot));
        print(CAIRN_TRY(writeLock(snapshot, files.first(), host->here())), Stream::Messages);
    }
    if (arguments.json)
        printJson({{"file", path}});
    else
        print(shortened(path));
    return Exit::Success;
}

Outcome exportStack(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands));
    const QByteArray text = CAIRN_TRY(snapshot.analyse(files)->pinnedStack());
    if (arguments.json)
        printJson({{"text", QString::fromUtf8(text)}});
    else
        printBytes(text);
    return Exit::Success;
}

} // namespace cairn::cli
