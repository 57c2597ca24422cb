#pragma once

#include "core/model/graph.h"
#include "core/spack/solve/solution.h"

namespace cairn::spack {

/// True or false for a switch, and otherwise the values, sorted and joined by commas.
QJsonValue variantAsJson(QStringList values);

/// With no file and no edges. Its module is NAME/VERSION-HASH, with the hash cut short.
Node nodeOf(const QString& name, const QString& version, const QString& hash,
            const QJsonObject& variants, bool external);

/// With no edges. Its `concrete` has all that building or exporting it takes: choices (as the words
/// of a spec), recipe (a digest), os, target, flags, source, needs (hash, types, virtuals), and
/// either external (spec, prefix, modules, attributes) or perhaps compiler.
Node nodeFor(const Concrete& concrete, const Solution& solution, const SitePackages& sitePackages);

} // namespace cairn::spack
