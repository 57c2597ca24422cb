#include "core/host/agent.h"

#include "core/base/json.h"
#include "core/base/python.h"
#include "core/base/text.h"

namespace cairn {

Result<QJsonObject> Agent::ask(const QString& request, const QJsonObject& arguments) {
    const std::scoped_lock lock(m_mutex);
    if (!m_process)
        m_process = CAIRN_TRY(startPython(m_python, "runner.agent"));
    m_process->send(jsonLine({{"do", request}, {"with", arguments}}));
    const auto line = m_process->receive({std::chrono::minutes(10)});
    if (!line) {
        const QString complaint = std::exchange(m_process, nullptr)->lastComplaint();
        return failure("host", compose("The host stopped answering. %1", complaint).trimmed());
    }
    const QJsonObject reply = parseJson(*line);
    if (reply.contains("error"))
        return failure("host", reply["error"].toString());
    return reply["answer"].toObject();
}

} // namespace cairn
