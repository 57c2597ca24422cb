#pragma once

#include "core/spack/library.h"

namespace cairn::spack {

/// True or false for a switch, and otherwise the values, sorted and joined by commas.
QJsonValue variantAsJson(QStringList values);

/// With no file and no edges. Its id is NAME/VERSION-HASH, with the hash cut short.
Node nodeOf(const QString& name, const QString& version, const QString& hash,
            const QJsonObject& variants, bool external);

/// The graph of specs, packages and environments, with every problem in it.
Resolution resolutionOf(const QList<RecipeFile>& targets, Library& library);

/// The directive by which one node of that graph asks for another. It solves again to find out.
std::optional<Location> lineBetween(const Node& from, const Node& to,
                                    const QList<RecipeFile>& targets, Library& library);

} // namespace cairn::spack
