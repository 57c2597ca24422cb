#include "core/model/install_record.h"

#include "core/base/json.h"

namespace cairn {
namespace {

constexpr int recordFormat = 1;

} // namespace

InstallRecord InstallRecord::fromJson(const QJsonObject& json) {
    InstallRecord record{.id = json["id"].toString(),
                         .module = json["module"].toString(),
                         .installFolder = json["install_folder"].toString(),
                         .fingerprint = json["fingerprint"].toString(),
                         .stamp = json["stamp"].toString(),
                         .builtWith = textsByKey(json["built_with"]),
                         .buildTools = textsByKey(json["build_tools"]),
                         .sources = textsByKey(json["sources"]),
                         .settings = textsByKey(json["settings"]),
                         .influences = textsByKey(json["influences"]),
                         .level = json["level"].toString(),
                         .commit = json["commit"].toString(),
                         .loads = stringsOf(json["loads"]),
                         .builder = json["builder"].toString(),
                         .standsFor = json["stands_for"].toString(),
                         .isDependency = json["as_dependency"].toBool(),
                         .asStored = json};
    if (const QJsonValue used = json["tool"]; used.isObject())
        record.tool = Tool{.name = used["name"].toString(), .version = used["version"].toString()};
    if (json.contains("makeup"))
        record.configuration = BuildConfiguration::fromJson(json["makeup"].toObject());
    return record;
}

QJsonObject InstallRecord::toJson() const {
    QJsonObject json{{"format", recordFormat},
                     {"id", id},
                     {"module", module},
                     {"install_folder", installFolder},
                     {"fingerprint", fingerprint},
                     {"built_with", jsonObject(builtWith)},
                     {"build_tools", jsonObject(buildTools)},
                     {"settings", jsonObject(settings)},
                     {"influences", jsonObject(influences)},
                     {"level", level},
                     {"commit", commit},
                     {"loads", jsonArray(loads)},
                     {"builder", builder},
                     {"stands_for", standsFor}};
    if (isDependency)
        json["as_dependency"] = true;
    if (tool)
        json["tool"] = tool->toJson();
    if (configuration)
        json["makeup"] = configuration->toJson();
    return json;
}

} // namespace cairn
