#include "core/model/tool.h"

#include "core/base/text.h"

namespace cairn {

QJsonObject Tool::toJson() const {
    QJsonObject commits;
    for (const ToolPart& part : parts)
        commits[part.project] = part.commit;
    return {{"name", name}, {"version", version}, {"managed", isManaged()}, {"commits", commits}};
}

QString Tool::commandIn(const QString& folder) const {
    return "bash " + shellQuoted(compose("%1/%2/%3", folder, id, launcher));
}

} // namespace cairn
