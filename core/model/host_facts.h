#pragma once

#include "core/model/build_configuration.h"
#include "core/model/installed_modules.h"
#include "core/model/site_easybuild.h"

#include <QJsonObject>
#include <QString>

#include <memory>

namespace cairn {

/// What a recipe can see of the host that it is read for.
struct HostFacts {
    QString architecture;
    QString osName;
    QString osVersion;
    QString home;
    QString distribution; ///< As Spack names it: debian12.

    /// What `tooling()` of resources/python/runner/machine.py says. Left empty for this machine,
    /// where finding out can wait until somebody asks.
    QJsonObject tooling;

    /// A packages.yaml that describes the host, in place of Spack's own configuration.
    QString packagesFile;
    SiteEasyBuild easybuild;
    QList<BuildConfiguration>
        preferred; ///< What is installed, newest first, if the host is set to prefer it.
    std::shared_ptr<const InstalledModules> installed; ///< Null if no host has been asked.

    bool hasModule(const QString& name) const {
        return installed && installed->names().contains(name);
    }

    static HostFacts ofThisMachine();
    static QString distributionOf(const QString& id, const QString& version);
    bool operator==(const HostFacts&) const = default;
};

} // namespace cairn
