#pragma once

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
        Foreign,    ///< Its module is there, and another tool wrote it.
        Unfinished, ///< A job is installing it, or was killed while it did.
        Occupied,   ///< Its folder has files, and there is neither module nor record.
    };

    State state = State::Absent;
    QJsonObject record; ///< As docs/files.md describes it.
};

/// All that planning knows of a host.
struct Inventory {
    QHash<QString, Install> installs; ///< By node id.
    QSet<QString> systemPackages;     ///< Those that the jobs ask about, and the host has.
    QStringList missingTools;
    QString moduleTool; ///< Empty if there is none.
    QString moduleSyntax = "lua";
};

} // namespace cairn
