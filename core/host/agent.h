#pragma once

#include "core/host/connection.h"
#include "core/model/host_agent.h"

#include <QJsonObject>

#include <atomic>
#include <mutex>

namespace cairn {

/// A conversation with resources/python/runner/agent/requests.py, over one connection. Thread-safe.
/// It connects when it is first asked, and again after the connection is lost.
class Agent final : public HostAgent {
public:
    explicit Agent(Connection connection) : m_connection(std::move(connection)) {}

    Result<QJsonObject> ask(const QString& request, const QJsonObject& arguments) override;

    /// Makes a call that is waiting, and every later one, fail soon.
    void abandon() { m_abandoned.request_stop(); }

    int roundTrips() const { return m_roundTrips; }

private:
    Result<> connect();
    std::unexpected<Problem> lost(const QString& what);

    std::mutex m_mutex;
    Connection m_connection;
    std::unique_ptr<Process> m_process;
    std::stop_source m_abandoned;
    std::atomic<int> m_roundTrips = 0;
};

} // namespace cairn
