#pragma once

#include <QString>

#include <compare>

namespace cairn::easybuild {

/// EasyBuild's order, which is not Spack's: 1.0 equals 1.0.0, and 1.0rc1 comes after 1.0.
std::weak_ordering compareVersions(const QString& left, const QString& right);

/// How many leading components two versions share.
qsizetype sharedComponents(const QString& left, const QString& right);

} // namespace cairn::easybuild
