#pragma once

#include "core/model/releases.h"
#include "core/reader/reader.h"

namespace cairn::easybuild {

std::shared_ptr<const Releases> makeReleases(std::shared_ptr<Reader> reader);

} // namespace cairn::easybuild
