#pragma once

#include <QStringList>

namespace cairn::spack {

/// A type of an edge: what the dependent needs the dependency for.
enum class Use { Build = 1, Link = 2, Run = 4 };
Q_DECLARE_FLAGS(Uses, Use)
Q_DECLARE_OPERATORS_FOR_FLAGS(Uses)

/// Reads Spack's names of types, and `all`. Other names, such as `test`, set no flag.
Uses usesNamed(const QStringList& names);
QStringList namesOf(Uses uses);

} // namespace cairn::spack
