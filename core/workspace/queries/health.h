#pragma once

#include "core/host/installs.h"
#include "core/workspace/queries/snapshot.h"

namespace cairn {

struct HealthFault {
    QString kind; ///< "load", "sanity", "library" or "timeout".
    QString message;
};

struct InstallHealth {
    QString module;
    bool hasManifest = false; ///< verifyInstall() can compare its files.
    QList<HealthFault> faults;
};

struct HealthRequest {
    QStringList modules; ///< Empty for every module of the tree itself.
    int secondsEach = 300;
    std::function<void(int done, int total)> progress;
};

/// Loads each module, repeats its sanity check, and looks for missing shared libraries. The host
/// does that for several installs at once, and changes none of them.
Result<QList<InstallHealth>> checkHealth(Host& host, const Snapshot& snapshot,
                                         const HealthRequest& request);

} // namespace cairn
