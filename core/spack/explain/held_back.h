#pragma once

#include "core/spack/solve/outcome.h"

namespace cairn::spack {

struct NewerVersion {
    qsizetype node; ///< An index into the solution's nodes.
    Version version;
};

/// For each newer version, the lines of packages, the stack and the configuration that keep the
/// outcome's solution from having it. The trials read more packages, so they use `loader`.
QList<QList<Note>> whatHoldsBack(const QList<NewerVersion>& versions, const Outcome& outcome,
                                 PackageLoader& loader);

} // namespace cairn::spack
