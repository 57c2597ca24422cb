#pragma once

#include "core/host/agent.h"
#include "core/model/tool.h"

namespace cairn {

/// Unpacks a managed tool below a folder of the host, and returns that folder. Without one, the
/// tool goes into the user's cache there. The archive stays in that cache, so it is sent only once.
Result<QString> placeTool(Agent& agent, const Tool& tool, const QString& folder = {});

} // namespace cairn
