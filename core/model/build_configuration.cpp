#include "core/model/build_configuration.h"

#include "core/base/json.h"

namespace cairn {

QJsonObject Makeup::toJson() const {
    QJsonObject modules;
    for (const auto& [need, module] : needs.asKeyValueRange())
        modules[need] = module;
    return {{"name", name}, {"choices", jsonArray(choices)}, {"needs", modules}};
}

Makeup Makeup::fromJson(const QJsonObject& json) {
    Makeup makeup{json["name"].toString(), stringsOf(json["choices"])};
    const QJsonObject modules = json["needs"].toObject();
    for (const QString& need : modules.keys())
        makeup.needs[need] = modules[need].toString();
    return makeup;
}

} // namespace cairn
