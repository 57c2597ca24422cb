#pragma once

#include "core/host/agent.h"
#include "core/model/dry_run.h"
#include "core/model/host_settings.h"
#include "core/model/site_easybuild.h"

namespace cairn {

/// Finds the host's eb, or else sends it the managed one among `tools`, and asks that for its
/// version and its settings. That takes a second, so the answer is kept for as long as eb, its
/// variables and its files are the same.
Result<SiteEasyBuild> askAboutEb(Agent& agent, const HostSettings& host, const QList<Tool>& tools,
                                 bool afresh);

/// Has the host's eb read those recipes of the dry run that `known` lacks, and adds to `known`.
Result<DryRunAnswer> completeDryRun(Agent& agent, const DryRun& run, DryRunAnswer known);

} // namespace cairn
