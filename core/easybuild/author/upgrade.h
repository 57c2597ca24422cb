#pragma once

#include "core/model/upgrading.h"

namespace cairn {
class Reader;
}

namespace cairn::easybuild {

/// The reader must outlive the result.
std::unique_ptr<const Upgrading> makeUpgrading(Reader& reader);

} // namespace cairn::easybuild
