#pragma once

#include "core/model/authoring.h"

namespace cairn {

class Reader;

namespace easybuild {

std::unique_ptr<const Authoring> makeAuthoring(Reader& reader);

} // namespace easybuild
} // namespace cairn
