// core/easybuild: what easyconfigs and easystack files mean. Other folders use only this header and
// those of site/.
#pragma once

#include "core/easybuild/site/site_easybuild.h"
#include "core/model/ecosystem.h"
#include "core/reader/reader.h"

namespace cairn::easybuild {

Ecosystem makeEcosystem(const std::shared_ptr<Reader>& reader);

/// For a report on a host: each of eb's settings, with its value and what Cairn does about it.
Variables describeEbSettings(const SiteEasyBuild& site);

/// For the same report: warnings of what would keep the host's eb from building.
Problems faultsOfEb(const SiteEasyBuild& site, const HostSettings& host);

/// The module that the easyconfig with this file name has in a flat tree. The result is empty if
/// the file is no easyconfig of that software.
std::optional<QString> flatModuleOf(const QString& software, const QString& fileName);

} // namespace cairn::easybuild
