#include "core/model/install_record.h"

#include "core/base/json.h"

#include <QCryptographicHash>

namespace cairn {
namespace {

constexpr int recordFormat = 1;

QJsonObject identityOf(const InstallRecord& record) {
    QJsonObject stamps;
    for (const auto& [dependency, stamp] : record.builtWith.asKeyValueRange())
        stamps[dependency] = stamp;
    return {{"format", recordFormat},
            {"id", record.id},
            {"module", record.module},
            {"install_folder", record.installFolder},
            {"fingerprint", record.fingerprint},
            {"built_with", stamps}};
}

} // namespace

QString InstallRecord::computeStamp() const {
    return QCryptographicHash::hash(jsonLine(identityOf(*this)), QCryptographicHash::Sha256)
        .toHex();
}

InstallRecord InstallRecord::fromJson(const QJsonObject& json) {
    InstallRecord record{.id = json["id"].toString(),
                         .module = json["module"].toString(),
                         .installFolder = json["install_folder"].toString(),
                         .fingerprint = json["fingerprint"].toString(),
                         .stamp = json["stamp"].toString(),
                         .level = json["level"].toString(),
                         .commit = json["commit"].toString(),
                         .loads = stringsOf(json["loads"]),
                         .builder = json["builder"].toString(),
                         .standsFor = json["stands_for"].toString(),
                         .asStored = json};
    const QJsonObject stamps = json["built_with"].toObject();
    for (const QString& dependency : stamps.keys())
        record.builtWith[dependency] = stamps[dependency].toString();
    if (const QJsonValue used = json["tool"]; used.isObject())
        record.tool = Tool{.name = used["name"].toString(), .version = used["version"].toString()};
    if (json.contains("makeup"))
        record.configuration = BuildConfiguration::fromJson(json["makeup"].toObject());
    return record;
}

QJsonObject InstallRecord::toJson() const {
    QJsonObject json = identityOf(*this);
    json["stamp"] = stamp;
    json["level"] = level;
    json["commit"] = commit;
    json["loads"] = jsonArray(loads);
    json["builder"] = builder;
    json["stands_for"] = standsFor;
    if (tool)
        json["tool"] = tool->toJson();
    if (configuration)
        json["makeup"] = configuration->toJson();
    return json;
}

} // namespace cairn
