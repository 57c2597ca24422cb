#pragma once

#include "core/spack/library.h"

namespace cairn::spack {

/// NAME/VERSION-HASH, with the hash cut short.
QString nodeId(const QString& name, const QString& version, const QString& hash);

/// The graph of specs, packages and environments, with every problem in it.
Resolution resolutionOf(const QList<RecipeFile>& targets, Library& library);

} // namespace cairn::spack
