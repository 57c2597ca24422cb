#pragma once

#include "core/spack/package/package.h"
#include "core/spack/spec/platform.h"

#include <QMap>

namespace cairn::spack {

/// The version and the variants of one build, its dependencies aside.
struct NodeAttributes {
    Version version;
    QMap<QString, QStringList> variants; ///< Each with its values sorted.

    /// These settings, and the default of every other variant that then exists.
    static NodeAttributes completed(const Package& package, const Version& version,
                                    const QList<Setting>& settings, const Platform& platform);

    /// Compiler flags, and where the source comes from, are not traits, and count as had.
    bool have(const Setting& setting, const Platform& platform) const;

    /// Looks at neither the name nor the dependencies.
    bool match(const Spec& spec, const Platform& platform) const;
};

} // namespace cairn::spack
