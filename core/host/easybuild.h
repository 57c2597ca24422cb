#pragma once

#include "core/host/agent.h"
#include "core/model/host_settings.h"
#include "core/model/site_easybuild.h"
#include "core/plan/rehearsal.h"

namespace cairn {

/// What the host's `eb --show-config` says. That takes a second, so the answer is kept for as long
/// as eb, its variables and its files are the same.
Result<SiteEasyBuild> askAboutEb(Agent& agent, const HostSettings& host, bool afresh);

/// What the host's eb would install for these roots.
Result<QList<RehearsedModule>> rehearse(Agent& agent, const Delegation& delegation,
                                        const QStringList& roots);

} // namespace cairn
