#pragma once

#include "core/model/host_agent.h"

#include <QMap>

namespace cairn::easybuild {

/// Warns of the software that a stack leaves to the host, and that cannot be found there.
/// `filters` has the line that leaves each software out.
Result<Problems> softwareLackedBy(const QString& host, HostAgent& agent,
                                  const QMap<QString, Location>& filters);

} // namespace cairn::easybuild
