#pragma once

#include "core/base/result.h"
#include "core/model/tool.h"

#include <QJsonObject>

namespace cairn {

/// Asks questions on a host. core/host implements it, and the ecosystems use it without knowing
/// how the host is reached. resources/python/runner/agent/requests.py lists the requests.
class HostAgent {
public:
    virtual ~HostAgent() = default;

    /// Costs one round trip. Fails with the code "unreachable" if there is no answer.
    virtual Result<QJsonObject> ask(const QString& request, const QJsonObject& arguments) = 0;
};

/// Unpacks a managed tool below a folder of the host, and returns that folder. With no folder, the
/// tool goes into the user's cache there. The archive stays in that cache, so it is sent only once.
Result<QString> placeTool(HostAgent& agent, const Tool& tool, const QString& folder = {});

} // namespace cairn
