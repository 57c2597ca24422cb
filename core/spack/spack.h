// core/spack: Spack's packages and environments. docs/architecture.md follows a spec through it.
#pragma once

#include "core/model/ecosystem.h"

namespace cairn {

class Reader;

std::shared_ptr<const Ecosystem> makeSpack(std::shared_ptr<Reader> reader);

} // namespace cairn
