#pragma once

#include "core/model/host_settings.h"

namespace cairn {

/// Shell for the host's set-up lines and umask. It may hold tokens, so it must reach neither a
/// command line nor a file that others can read.
QString setUpScript(const HostSettings& host);

} // namespace cairn
