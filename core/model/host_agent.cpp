#include "core/model/host_agent.h"

#include "core/base/files.h"

namespace cairn {

namespace {

constexpr qint64 largestToolArchive = 256 << 20;

} // namespace

Result<QString> placeTool(HostAgent& agent, const Tool& tool, const QString& folder) {
    QJsonObject request{{"tool", tool.id}, {"folder", folder}, {"archive", ""}};
    QJsonObject answer = CAIRN_TRY(agent.ask("place_tool", request));
    if (!answer.contains("folder")) {
        const QByteArray archive = CAIRN_TRY(readFile(tool.archive, largestToolArchive));
        request["archive"] = QString::fromLatin1(archive.toBase64());
        answer = CAIRN_TRY(agent.ask("place_tool", request));
    }
    return answer["folder"].toString();
}

} // namespace cairn
