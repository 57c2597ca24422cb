#pragma once

#include "core/easybuild/recipe/easyconfig.h"
#include "core/model/releases.h"
#include "core/reader/reader.h"

namespace cairn::easybuild {

/// True if both recipes take the software itself from the same download or the same git revision.
bool hasSameSource(const Easyconfig& one, const Easyconfig& other, const HostFacts& host);

std::shared_ptr<const Releases> makeReleases(std::shared_ptr<Reader> reader);

} // namespace cairn::easybuild
