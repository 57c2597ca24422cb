#pragma once

#include "core/model/graph.h"
#include "core/model/job.h"

namespace cairn::spack {

/// One of the downloads that resources/python/spack/inputs.py describes. It is looked for under
/// Spack's name for it, under its own, and where a Spack mirror would keep it.
Source sourceFor(const QJsonObject& download, const Node& node);

} // namespace cairn::spack
