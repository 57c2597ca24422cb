#include "core/model/build_configuration.h"

#include "core/base/json.h"

namespace cairn {

QJsonObject BuildConfiguration::toJson() const {
    QJsonObject modules;
    for (const auto& [need, module] : needs.asKeyValueRange())
        modules[need] = module;
    return {{"name", name}, {"choices", jsonArray(choices)}, {"needs", modules}};
}

BuildConfiguration BuildConfiguration::fromJson(const QJsonObject& json) {
    BuildConfiguration configuration{json["name"].toString(), stringsOf(json["choices"])};
    const QJsonObject modules = json["needs"].toObject();
    for (const QString& need : modules.keys())
        configuration.needs[need] = modules[need].toString();
    return configuration;
}

} // namespace cairn
