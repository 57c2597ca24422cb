#pragma once

#include "core/easybuild/site/site_easybuild.h"
#include "core/model/ecosystem.h"
#include "core/reader/cache.h"

namespace cairn::easybuild {

/// Finds the host's eb, or else sends it the managed one, and asks that eb for its version and its
/// settings. Asking takes a second, so the answer is cached for as long as eb, its variables and
/// its files stay the same.
Result<SiteEasyBuild> askAboutEb(const HostProbe& probe, Cache& cache, const HostSettings& host);

} // namespace cairn::easybuild
