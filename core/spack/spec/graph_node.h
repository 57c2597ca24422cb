#pragma once

#include "core/model/graph.h"

namespace cairn::spack {

/// True or false for a switch, and otherwise the values, sorted and joined by commas.
VariantValue variantValueOf(QStringList values);

/// A node with no file and no edges. Its module is NAME/VERSION-HASH, with the hash cut short.
Node nodeOf(const QString& name, const QString& version, const QString& hash,
            const QMap<QString, VariantValue>& variants, bool external);

} // namespace cairn::spack
