#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/history.h"
#include "core/host/space.h"

#include <QLocale>

namespace cairn::cli {
namespace {

QJsonArray treeChangesJson(const QList<TreeChange>& changes) {
    return jsonArray(changes, [](const TreeChange& change) {
        return QJsonObject{{"module", change.module},
                           {"action", change.action},
                           {"recipe", change.recipe},
                           {"commit", change.commit},
                           {"fingerprint", change.fingerprint}};
    });
}

QJsonObject historyEntryJson(const HistoryEntry& entry) {
    return {{"id", entry.id},
            {"kind", entry.kind},
            {"time", entry.time.toUTC().toString(Qt::ISODate)},
            {"user", entry.user},
            {"summary", entry.summary},
            {"changes", treeChangesJson(entry.changes)},
            {"undoes", entry.undoes},
            {"can_roll_back", entry.obstacle.isEmpty()},
            {"obstacle", entry.obstacle}};
}

QStringList historyRow(const HistoryEntry& entry) {
    const QString obstacle =
        entry.obstacle.isEmpty() ? QString() : " (Cannot be rolled back. " + entry.obstacle + ')';
    return {entry.id, entry.time.toString("yyyy-MM-dd HH:mm"), entry.user, entry.kind,
            entry.summary + obstacle};
}

void printTreeChanges(const QList<TreeChange>& changes) {
    printTable(mapped(changes, [](const TreeChange& change) {
        return QStringList{change.action, change.module, change.recipe, change.commit.left(10)};
    }));
}

QString spaceText(const QList<SpaceItem>& items) {
    return compose("%1 in %2", QLocale::c().formattedDataSize(totalSize(items)),
                   counted(items.size(), "item"));
}

QJsonObject spaceGroupJson(const SpaceGroup& group) {
    const auto item = [](const SpaceItem& one) {
        return QJsonObject{{"path", one.path}, {"size", one.size}, {"goes", one.goes}};
    };
    return {{"kind", group.kind},
            {"size", totalSize(group.items)},
            {"freed", totalSize(group.going())},
            {"items", jsonArray(group.items, item)}};
}

void printSpace(const Space& space, bool isPreview, int daysKept) {
    const QString verb = isPreview ? "would free " : "freed ";
    if (isPreview) {
        printTable(mapped(space.going(), [](const SpaceItem& item) {
            return QStringList{QLocale::c().formattedDataSize(item.size), item.path};
        }));
    }
    printTable(mapped(space.groups, [&](const SpaceGroup& group) {
        return QStringList{group.kind, spaceText(group.items), verb + spaceText(group.going())};
    }));
    print(space.problems, Stream::Messages);
    print(compose("Cleaning %1. It keeps what is in use, or newer than %2. The disk has %3 free.",
                  verb + spaceText(space.going()), counted(daysKept, "day"),
                  QLocale::c().formattedDataSize(space.freeBytes)),
          Stream::Messages);
}

} // namespace

Outcome treeHistory(const Arguments& arguments) {
    QList<HistoryEntry> entries = CAIRN_TRY(listHistory(*CAIRN_TRY(openOneHost(arguments))));
    const QString id = arguments.operands.value(0);
    if (!id.isEmpty()) {
        entries.removeIf([&](const HistoryEntry& entry) { return entry.id != id; });
        if (entries.isEmpty())
            return failure("host", compose("The history has no entry %1.", id));
    }
    if (arguments.json) {
        printJson({{"history", jsonArray(entries, historyEntryJson)}});
        return Exit::Success;
    }
    printTable(mapped(entries, historyRow));
    if (!id.isEmpty())
        printTreeChanges(entries.first().changes);
    return Exit::Success;
}

Outcome rollback(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost(arguments));
    const QString id = arguments.operands.value(0);
    const Rollback done = arguments.dryRun ? Rollback{CAIRN_TRY(previewRollback(*host, id)), {}}
                                           : CAIRN_TRY(rollBack(*host, id));
    if (arguments.json)
        printJson({{"id", done.entry.id},
                   {"undoes", done.entry.undoes},
                   {"changes", treeChangesJson(done.entry.changes)},
                   {"rolled_back", !arguments.dryRun}});
    else
        printTreeChanges(done.entry.changes);
    const QString outcome = arguments.dryRun
                                ? compose("%1 can be rolled back.", done.entry.undoes)
                                : compose("Rolled back %1. `cairn rollback %2` takes that back. %3",
                                          done.entry.undoes, done.entry.id, done.remark);
    print(outcome.trimmed(), Stream::Messages);
    return Exit::Success;
}

Outcome clean(const Arguments& arguments) {
    const auto host = CAIRN_TRY(openOneHost(arguments));
    const int days = arguments.olderThan.value_or(usualDaysKept);
    const Space space =
        CAIRN_TRY(arguments.dryRun ? measureSpace(*host, days) : cleanTree(*host, days));
    if (arguments.json)
        printJson({{"space", jsonArray(space.groups, spaceGroupJson)},
                   {"freed", totalSize(space.going())},
                   {"free", space.freeBytes},
                   {"cleaned", !arguments.dryRun},
                   {"problems", toJson(space.problems)}});
    else
        printSpace(space, arguments.dryRun, days);
    return firstError(space.problems) ? Exit::Failure : Exit::Success;
}

} // namespace cairn::cli
