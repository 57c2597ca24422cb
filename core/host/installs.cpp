#include "core/host/installs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/plan/run_directory.h"

namespace cairn {
namespace {

InstalledModule moduleOf(const QJsonValue& record, bool inTrash) {
    QMap<QString, QByteArray> archived;
    for (const QString& name : record["archived"].toObject().keys())
        archived[name] = QByteArray::fromHex(record["archived"][name].toString().toLatin1());
    return {record["module"].toString(),
            record["id"].isString() && (!inTrash || record["stamp"].isString()),
            inTrash,
            record["size"].toInteger(),
            QDateTime::fromSecsSinceEpoch(qRound64(record["time"].toDouble())),
            record["user"].toString(),
            record["commit"].toString(),
            stringsOf(record["dependents"]),
            archived,
            record["flaw"].toString(),
            record["entry"].toString(),
            record["store"].toString(),
            record["hash"].toString(),
            {},
            record["target"].toString(),
            record["wanted"].toBool(true),
            record["unused"].toBool(),
            record["default"].toBool(),
            record["hidden"].toBool(),
            record["deprecation"].isString() ? std::optional(record["deprecation"].toString())
                                             : std::nullopt};
}

} // namespace

Result<QJsonObject> askOfTree(Host& host, const QString& request, QJsonObject arguments) {
    arguments["tree"] = treeOf(CAIRN_TRY(host.tree()));
    return host.agent().ask(request, arguments);
}

Result<QList<InstalledModule>> listInstalled(Host& host) {
    const QJsonObject answer = CAIRN_TRY(askOfTree(host, "installed"));
    QList<InstalledModule> modules;
    for (const QString list : {"installs", "trash"}) {
        for (const QJsonValue record : answer[list].toArray())
            modules.append(moduleOf(record, list == u"trash"));
    }
    return modules;
}

Result<> markWanted(Host& host, const PlanOverview& plan) {
    const QJsonArray ids =
        jsonArray(filtered(plan.nodes, &PlannedNode::isWanted), &PlannedNode::id);
    if (!ids.isEmpty())
        CAIRN_TRY(askOfTree(host, "mark_wanted", {{"ids", ids}}));
    return {};
}

Result<ModuleText> readModuleFile(Host& host, const QString& module) {
    const QJsonObject answer = CAIRN_TRY(askOfTree(host, "module_file", {{"module", module}}));
    return ModuleText{answer["path"].toString(), answer["text"].toString()};
}

Result<Verification> verifyInstall(Host& host, const QString& module) {
    const QJsonObject answer = CAIRN_TRY(askOfTree(
        host, "verify", {{"module", module}, {"spack", host.configured().spack.command}}));
    return Verification{stringsOf(answer["missing"]), stringsOf(answer["changed"]),
                        stringsOf(answer["added"])};
}

Result<> restoreInstalls(Host& host, const QStringList& modules) {
    CAIRN_TRY(askOfTree(
        host, "restore",
        {{"modules", jsonArray(modules)}, {"afterwards", host.configured().tree.afterInstall}}));
    return {};
}

} // namespace cairn
