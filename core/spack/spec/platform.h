#pragma once

#include "core/spack/spec/spec.h"

#include <QJsonObject>

namespace cairn::spack {

/// The OS and the target that a node is built for.
struct Platform {
    QString os;
    QString target;

    bool operator==(const Platform&) const = default;

    /// Tests a `platform=`, `os=`, `target=` or `arch=` setting. A target may be a range.
    bool satisfies(const Setting& setting) const { return hasOs(setting) && hasTarget(setting); }

    /// Each of these tests one half of such a setting. The first also tests `platform=`.
    bool hasOs(const Setting& setting) const;
    bool hasTarget(const Setting& setting) const;

    /// The `arch` of a node in Spack's JSON, where a vendor's target comes with its facts.
    QJsonObject record() const;
    static Platform fromRecord(const QJsonObject& arch);

    /// Returns the target that a setting names, or the first bound of its range. The result is
    /// empty if the setting names no target.
    static QString targetOf(const Setting& setting);
    static QString osOf(const Setting& setting);
    static QStringList knownTargets();

    /// The table of all targets, as resources/python/spack/target.py takes it.
    static QJsonObject table();
};

} // namespace cairn::spack
