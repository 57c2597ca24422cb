#pragma once

#include "core/base/process.h"

#include <QJsonObject>

#include <mutex>

namespace cairn {

/// A conversation with resources/python/runner/agent.py. How a host is reached is only a matter
/// of the command that starts Python there. Thread-safe; connects when first asked, and again
/// after the connection is lost.
class Agent {
public:
    explicit Agent(Command python) : m_python(std::move(python)) {}

    /// One round trip.
    Result<QJsonObject> ask(const QString& request, const QJsonObject& arguments = {});

private:
    std::mutex m_mutex;
    Command m_python;
    std::unique_ptr<Process> m_process;
};

} // namespace cairn
