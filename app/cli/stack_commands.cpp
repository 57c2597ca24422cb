#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workspace/queries/editing.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/planning.h"

#include <ranges>

namespace cairn::cli {
namespace {

struct HostColumn {
    QString host;
    QStringList actions; ///< One for each entry, or none if the host has no plan.
    Problems problems;
};

/// An entry with several roots gets the action that leaves the most to do.
QStringList actionsOfEntries(const PlanOverview& plan) {
    QHash<QString, PlannedNode::Action> actions;
    for (const PlannedNode& node : plan.nodes)
        actions[node.id] = node.action;
    using enum PlannedNode::Action;
    return mapped(plan.entries, [&](const ResolvedEntry& entry) -> QString {
        for (const auto action : {Build, Rebuild, FromCache, KeepOutOfDate, Keep, Skip, External}) {
            const auto hasIt = [&](const QString& id) {
                return actions.contains(id) && actions[id] == action;
            };
            if (std::ranges::any_of(entry.nodes, hasIt))
                return nameOf(action);
        }
        return "error";
    });
}

void printStatus(const QStringList& entries, const QList<HostColumn>& columns, bool asJson) {
    const QStringList hosts = mapped(columns, &HostColumn::host);
    QList<QStringList> rows{QStringList{"entry"} + hosts};
    QJsonArray objects;
    for (const auto& [place, entry] : std::views::enumerate(entries)) {
        QStringList& row = rows.emplace_back(QStringList{entry});
        QJsonObject actions;
        for (const HostColumn& column : columns)
            actions[column.host] = row.emplace_back(column.actions.value(place, "error"));
        objects.append(QJsonObject{{"entry", entry}, {"hosts", actions}});
    }
    QJsonObject problems;
    for (const HostColumn& column : columns) {
        problems[column.host] = toJson(column.problems);
        if (!column.problems.isEmpty() && columns.size() > 1)
            print(column.host + ':', Stream::Messages);
        print(column.problems, Stream::Messages);
    }
    if (asJson)
        printJson({{"hosts", jsonArray(hosts)}, {"entries", objects}, {"host_problems", problems}});
    else
        printTable(rows);
}

} // namespace

Outcome stackStatus(const Arguments& arguments) {
    const auto [snapshot, files] =
        CAIRN_TRY(openTargets(arguments, arguments.operands, Reading::ForNoHost));
    QList<HostColumn> columns;
    std::optional<QList<ResolvedEntry>> entries;
    // A host that does not answer costs its own column, and no other.
    for (const auto& host : CAIRN_TRY(openHosts(arguments, snapshot))) {
        const Result<PlanOverview> plan = overviewOn(*host, snapshot, files);
        columns.append({host->configured().name, plan ? actionsOfEntries(*plan) : QStringList(),
                        plan ? plan->problems : Problems{plan.error()}});
        if (plan)
            entries = plan->entries;
    }
    printStatus(
        mapped(entries ? *entries : snapshot.resolve(files).entries, &ResolvedEntry::target),
        columns, arguments.json);
    const auto hasError = [](const HostColumn& column) { return firstError(column.problems); };
    return std::ranges::any_of(columns, hasError) ? Exit::Failure : Exit::Success;
}

Outcome useExternal(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands.first(1)));
    const RecipeFile& stack = files.first();
    if (!snapshot.isStack(stack) || !stack.isOnDisk())
        return failure("usage", "This is no stack file.", {stack.id()});
    const Resolution resolution = snapshot.resolve(files);
    const Node& node =
        resolution.graph.nodes[CAIRN_TRY(nodeNamed(resolution, arguments.operands.last()))];
    if (!node.file)
        return failure("no-such-node", compose("%1 has no recipe.", node.name));
    const auto host = CAIRN_TRY(openOneHost(arguments, snapshot));
    const QList<HostSoftware> found = CAIRN_TRY(findOnHost(*host, snapshot, *node.file));
    if (found.isEmpty())
        return failure("not-on-host", compose("Cairn finds no %1 on %2. If it is there, give its "
                                              "version and prefix to `cairn set`.",
                                              node.name, host->configured().name));
    const HostSoftware& first = found.first();
    if (!arguments.dryRun) {
        const Change change =
            CAIRN_TRY(changeFor(snapshot, {*node.file, stack}, externalKey, first.toValue()));
        CAIRN_TRY(writeFile(stack.id(), applied(CAIRN_TRY(readFile(stack.id())), change.edits)));
    }
    if (arguments.json)
        printJson({{"name", first.name}, {"version", first.version}, {"prefix", first.prefix}});
    else
        print(first.name + ' ' + first.toValue());
    return Exit::Success;
}

} // namespace cairn::cli
