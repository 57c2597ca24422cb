// core/easybuild: what easyconfigs and easystack files mean. This header is all that other
// folders see of it.
#pragma once

#include "core/model/ecosystem.h"

namespace cairn {

class Reader;

/// For a report on a host: each of eb's settings, with its value and what Cairn does about it.
Variables describeEbSettings(const SiteEasyBuild& site);

/// For the same report: warnings of what would keep the host's eb from building.
Problems faultsOfEb(const SiteEasyBuild& site, const HostSettings& host);

std::shared_ptr<const Ecosystem> makeEasyBuild(std::shared_ptr<Reader> reader);

} // namespace cairn
