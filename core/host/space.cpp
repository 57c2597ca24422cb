#include "core/host/space.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/plan/run_directory.h"

namespace cairn {
namespace {

Space spaceOf(const QJsonObject& answer) {
    Space space{.freeBytes = answer["free_bytes"].toInteger()};
    const QStringList kinds = stringsOf(answer["kinds"]);
    space.groups = mapped(kinds, [](const QString& kind) { return SpaceGroup{kind, {}}; });
    for (const QJsonValue item : answer["items"].toArray())
        space.groups[kinds.indexOf(item["kind"].toString())].items.append(
            {item["path"].toString(), item["size"].toInteger(), item["goes"].toBool()});
    for (const QString& fault : stringsOf(answer["faults"]))
        space.problems.append({"host", fault});
    for (const QString& store : stringsOf(answer["stores"]))
        space.problems.append(
            {"host",
             compose("Spack keeps no trash, so there is nothing to clean in its store %1. To free "
                     "space there, uninstall what is unused.",
                     store),
             {},
             Severity::Hint});
    return space;
}

Result<Space> askToClean(Host& host, int daysKept, bool isForReal,
                         const std::optional<QStringList>& only = {}) {
    HostSettings settings = host.configured();
    settings.tree = CAIRN_TRY(host.tree());
    const QJsonObject request{{"tree", treeOf(settings.tree)},
                              {"build_root", settings.tree.buildRoot()},
                              {"build_ending", settings.buildFolderOf({}).section('/', -1)},
                              {"days", daysKept},
                              {"for_real", isForReal},
                              {"only", only ? QJsonValue(jsonArray(*only)) : QJsonValue()}};
    return spaceOf(CAIRN_TRY(host.agent().ask("clean", request)));
}

} // namespace

QList<SpaceItem> SpaceGroup::going() const {
    return filtered(items, &SpaceItem::goes);
}

QList<SpaceItem> Space::going() const {
    QList<SpaceItem> items;
    for (const SpaceGroup& group : groups)
        items += group.going();
    return items;
}

qint64 totalSize(const QList<SpaceItem>& items) {
    qint64 size = 0;
    for (const SpaceItem& item : items)
        size += item.size;
    return size;
}

Result<Space> measureSpace(Host& host, int daysKept) {
    return askToClean(host, daysKept, false);
}

Result<Space> cleanTree(Host& host, int daysKept, const std::optional<QStringList>& only) {
    return askToClean(host, daysKept, true, only);
}

} // namespace cairn
