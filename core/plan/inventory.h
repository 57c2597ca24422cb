#pragma once

#include "core/base/problem.h"
#include "core/model/install_record.h"

#include <QHash>
#include <QJsonObject>
#include <QSet>
#include <QStringList>

namespace cairn {

/// What a host has in the place of one node.
struct Install {
    enum class State {
        Absent,
        Installed,  ///< By Cairn, which has a record of it.
        Deleted,    ///< It has Cairn's record and a module, and its folder is gone.
        Replaced,   ///< It has Cairn's record, and another tool has built it again since.
        Foreign,    ///< Its module is there, and another tool wrote it.
        Unfinished, ///< A job is installing it, or was killed while it did.
        Occupied,   ///< Its folder has files, and there is neither module nor record.
    };

    State state = State::Absent;
    InstallRecord record;
    QString tree;               ///< The module root, if it is one of the host's other trees.
    QString fault;              ///< Why its record cannot be read, if it cannot.
    bool canBeExchanged = true; ///< Its file system can swap two folders in one step.
};

/// The private mount namespaces that a job can make, to stage a rebuild in.
enum class Namespaces {
    None,
    Unprivileged, ///< Inside, files can be given to no other user or group.
    Privileged,
};

struct Cpu {
    QString kind; ///< Machines of one kind run each other's -march=native code.
    QString name;
};

/// What `module load NAME` has to choose from.
struct ModuleVersions {
    QStringList versions;
    bool pinned = false; ///< The site has marked one as the default.
};

/// All that planning knows of a host.
struct Inventory {
    QHash<QString, Install> installs;                    ///< By node id.
    QHash<QString, ModuleVersions> modules;              ///< By the name of the software.
    QHash<QString, QList<InstallRecord>> installsByName; ///< Only those with a configuration.
    QSet<QString> systemPackages; ///< The packages that jobs need and the host has.
    QSet<QString> missingModules; ///< The external modules that jobs need and the host lacks.
    QMap<QString, QString> scriptDigests; ///< For each value of Job::scripts.
    QString packageManager;               ///< Such as "apt-get". Empty if Cairn knows none there.
    bool hasModuleTool = true;
    Problems faults; ///< What would stop any build there.
    QString moduleSyntax = "lua";
    Cpu cpu;       ///< Of the machines that build.
    Cpu prefixCpu; ///< What the prefix has been optimised for, if anything.
    Namespaces namespaces = Namespaces::Privileged;
};

} // namespace cairn
