#pragma once

#include "core/spack/spec/spec.h"

#include <QJsonObject>

namespace cairn::spack {

/// The OS and target that a graph is built for. All nodes of a graph share one platform.
struct Platform {
    QString os;
    QString target;

    /// Tests a `platform=`, `os=`, `target=` or `arch=` setting. A target may be a range.
    bool satisfies(const Setting& setting) const;

    /// Returns the target that a setting names, or the first bound of its range. The result is
    /// empty if the setting names no target.
    static QString targetOf(const Setting& setting);
    static QStringList knownTargets();

    /// The newest generic target that a CPU with these flags of /proc/cpuinfo can run.
    static QString genericTargetFor(const QString& architecture, const QStringList& cpuFlags);

    /// The table of all targets, as resources/python/spack/target.py takes it.
    static QJsonObject table();
};

} // namespace cairn::spack
