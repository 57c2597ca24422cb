#include "core/host/agent.h"

#include "core/base/json.h"
#include "core/base/python.h"
#include "core/base/text.h"

namespace cairn {
namespace {

/// A person may be typing a password, or a job may be queueing. ssh notices a dead line by itself.
constexpr std::chrono::hours longestWait(12);

} // namespace

std::unexpected<Problem> Agent::lost(const QString& what) {
    return failure("unreachable",
                   (what + ' ' + std::exchange(m_process, nullptr)->lastErrorLine()).trimmed());
}

Result<> Agent::connect() {
    m_process = CAIRN_TRY(Process::start(m_connection.shell));
    // The greeting tells a host that is out of reach from a host whose settings do not work.
    const QByteArray greeting = "cairn has arrived";
    const ReadLimits limits{longestWait, m_abandoned.get_token()};
    m_process->send("echo; echo " + greeting);
    m_process->send(m_connection.script);
    for (auto line = m_process->receive(limits); line != greeting;
         line = m_process->receive(limits)) {
        if (!line)
            return lost("Cannot reach the host.");
    }
    if (!boot(*m_process, {"runner"}, "runner.agent.requests", limits))
        return lost("The host answers, but Cairn cannot start there.");
    return {};
}

Result<QJsonObject> Agent::ask(const QString& request, const QJsonObject& arguments) {
    const std::scoped_lock lock(m_mutex);
    if (m_abandoned.stop_requested())
        return failure("unreachable", "The connection has been closed.");
    if (!m_process)
        CAIRN_TRY(connect());
    ++m_roundTrips;
    m_process->send(jsonLine({{"do", request}, {"with", arguments}}));
    const auto line = m_process->receive({longestWait, m_abandoned.get_token()});
    if (!line)
        return lost("The connection to the host was lost.");
    const QJsonObject reply = parseJson(*line);
    if (!reply.contains("answer"))
        return failure("host", reply["error"].toString("The host's answer makes no sense."));
    return reply["answer"].toObject();
}

} // namespace cairn
