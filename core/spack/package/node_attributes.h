#pragma once

#include "core/spack/package/package.h"
#include "core/spack/spec/platform.h"

#include <QMap>

namespace cairn::spack {

/// The version and the variants of one build, without its dependencies.
struct NodeAttributes {
    Version version;
    QMap<QString, QStringList> variants; ///< The values of each variant are sorted.

    /// Takes the variants from `settings`, and adds the default of every other variant whose
    /// condition holds.
    static NodeAttributes completed(const Package& package, const Version& version,
                                    const QList<Setting>& settings, const Platform& platform);

    /// True if the node satisfies the setting. Compiler flags and source settings such as
    /// `dev_path` are not node attributes, so they always count as satisfied.
    bool have(const Setting& setting, const Platform& platform) const;

    /// True if the node satisfies the spec's versions and settings. The spec's name and
    /// dependencies are ignored.
    bool match(const Spec& spec, const Platform& platform) const;
};

} // namespace cairn::spack
