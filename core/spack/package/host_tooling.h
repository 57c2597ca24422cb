#pragma once

#include "core/model/build_configuration.h"
#include "core/spack/package/prebuilt.h"

#include <QJsonObject>

namespace cairn::spack {

/// The CPU target, the compilers and the C library that have been found on a host.
struct HostTooling {
    struct Found {
        Spec spec;
        QString prefix;
        QJsonObject attributes; ///< As the `extra_attributes` of an external.
    };

    QString target; ///< Empty if the host has not been looked at.
    QList<Found> externals;

    /// Reads what `facts()` of resources/python/runner/machine.py says.
    static HostTooling in(const QJsonObject& machine);
};

/// What Spack's solver has to know about a host. HostFacts::ofEcosystems holds it.
struct SpackHost {
    HostTooling tooling;

    /// What is installed, newest first, if the host is set to prefer its installs.
    QList<BuildConfiguration> preferred;

    /// What the host's store, its upstreams and its build caches hold. A spec can always name one
    /// of these by its hash. The solver takes them unasked only if `reusesPrebuilt` is set.
    PrebuiltIndex prebuilt;
    bool reusesPrebuilt = false;

    /// The prefixes of the externals that are given by their modules alone, as far as the host has
    /// been asked. A prefix is empty if the modules name none.
    QHash<QStringList, QString> modulePrefixes;
};

} // namespace cairn::spack
