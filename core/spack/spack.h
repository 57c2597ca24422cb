// core/spack: what Spack's packages and environments mean. Other folders use only this header.
// docs/solver.md follows a spec from its text to its graph.
#pragma once

#include "core/model/ecosystem.h"
#include "core/reader/reader.h"

namespace cairn::spack {

Ecosystem makeEcosystem(const std::shared_ptr<Reader>& reader);

} // namespace cairn::spack
