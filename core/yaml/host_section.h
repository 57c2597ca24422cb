#pragma once

#include "core/model/host_settings.h"
#include "core/yaml/yaml.h"

namespace cairn {

/// The `hosts` of the configuration. This machine is always the first, under the name "local".
Result<QList<HostSettings>> readHosts(const YamlFile& file);

} // namespace cairn
