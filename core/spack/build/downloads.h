#pragma once

#include "core/model/job.h"
#include "core/spack/build/solved_graph.h"

namespace cairn::spack {

/// Takes a download as resources/python/spack/inputs.py describes it. The file is looked for under
/// Spack's name for it, under its own, and where a Spack mirror would keep it.
Source sourceFor(const QJsonObject& download, const QString& package, const RecipeFile& file,
                 const QStringList& mirrors);
Source sourceFor(const QJsonObject& download, const SolvedNode& node);

} // namespace cairn::spack
