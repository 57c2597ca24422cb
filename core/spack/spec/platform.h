#pragma once

#include "core/spack/spec/spec.h"

namespace cairn::spack {

/// What a graph is built for. One graph has one.
struct Platform {
    QString os;
    QString target;

    /// For `platform=`, `os=`, `target=` with its ranges, and `arch=`.
    bool satisfies(const Setting& setting) const;

    /// The target that a setting asks for, or the oldest that it allows. Empty if it asks for none.
    static QString targetOf(const Setting& setting);
    static QStringList knownTargets();
    static QStringList parentsOf(const QString& target);
};

} // namespace cairn::spack
