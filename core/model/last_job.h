#pragma once

#include <QString>

namespace cairn {

/// The id of the job that follows all nodes of a stack, and installs nothing. See Work::lastJob.
inline constexpr QLatin1StringView lastJobId("views-and-modules");

} // namespace cairn
