#pragma once

#include <QStringList>

namespace cairn {

/// What a recipe can see of the host that it is read for.
struct HostFacts {
    QString architecture;
    QString osName;
    QString osVersion;
    QString home;

    static HostFacts ofThisMachine();
};

/// Where and how a host builds. All paths are absolute, and are the host's.
struct HostSettings {
    QString prefix;
    QString buildFolder; ///< PREFIX/build if empty.
    QStringList sourceFolders;
    int cores = 0; ///< For each package; 0 for all that the host has.
    int packagesAtOnce = 2;

    QString softwareRoot() const { return prefix + "/software"; }
    QString moduleRoot() const { return prefix + "/modules"; }
    QString buildRoot() const { return buildFolder.isEmpty() ? prefix + "/build" : buildFolder; }
    bool operator==(const HostSettings&) const = default;
};

} // namespace cairn
