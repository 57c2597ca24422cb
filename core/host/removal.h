#pragma once

#include "core/host/host.h"

namespace cairn {

struct RemovalRequest {
    QStringList modules;
    QString generation;      ///< Such as "2023a", or a module that is built with its compiler.
    bool dependents = false; ///< Also all that needs them.
    bool unused = false;     ///< Also what only they needed. With no modules, all that is unused.
    bool foreign = false;    ///< What eb has installed may go too.
};

struct RemovedInstall {
    QString module;
    QString reason;
    qint64 size = 0;
    QStringList paths;
    bool isForGood = false; ///< Spack removes it, and Spack has no trash.
};

struct RemovedInstalls {
    QList<RemovedInstall> installs; ///< Dependents come first.
    QString entry;                  ///< Of the history. Empty if nothing can be rolled back.
    QString remark;                 ///< What has failed afterwards, such as `after_install`.

    qint64 size() const;
    qsizetype countForGood() const;

    /// Such as "3 installs, 1.2 GiB".
    QString summary() const;
};

enum class Removal { Preview, ForReal };

/// Moves the installs to the trash as one change, in one round trip. It fails, and changes nothing,
/// if anything that stays needs one of them.
Result<RemovedInstalls> uninstall(Host& host, const RemovalRequest& request, Removal removal);

} // namespace cairn
