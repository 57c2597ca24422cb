#include "core/host/history.h"

#include "core/base/lists.h"
#include "core/plan/run_directory.h"

#include <QJsonArray>

namespace cairn {
namespace {

TreeChange treeChangeOf(const QJsonValue& json) {
    return {json["module"].toString(), json["action"].toString(), json["recipe"].toString(),
            json["commit"].toString(), json["fingerprint"].toString()};
}

HistoryEntry historyEntryOf(const QJsonValue& json) {
    return {json["id"].toString(),
            json["kind"].toString(),
            QDateTime::fromSecsSinceEpoch(qRound64(json["time"].toDouble())),
            json["user"].toString(),
            json["summary"].toString(),
            mapped(json["changes"].toArray(), treeChangeOf),
            json["undoes"].toString(),
            json["obstacle"].toString()};
}

Result<QJsonObject> askToRollBack(Host& host, const QString& id, bool isForReal) {
    const QJsonObject tree = treeOf(CAIRN_TRY(host.tree()));
    return host.agent().ask("rollback", {{"tree", tree},
                                         {"entry", id},
                                         {"for_real", isForReal},
                                         {"afterwards", host.configured().tree.afterInstall}});
}

} // namespace

Result<QList<HistoryEntry>> listHistory(Host& host) {
    const QJsonObject tree = treeOf(CAIRN_TRY(host.tree()));
    const QJsonObject answer = CAIRN_TRY(host.agent().ask("history", {{"tree", tree}}));
    return mapped(answer["entries"].toArray(), historyEntryOf);
}

Result<HistoryEntry> previewRollback(Host& host, const QString& id) {
    return historyEntryOf(CAIRN_TRY(askToRollBack(host, id, false)));
}

Result<Rollback> rollBack(Host& host, const QString& id) {
    const QJsonObject answer = CAIRN_TRY(askToRollBack(host, id, true));
    return Rollback{historyEntryOf(answer), answer["remark"].toString()};
}

} // namespace cairn
