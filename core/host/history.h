#pragma once

#include "core/host/host.h"

#include <QDateTime>

namespace cairn {

/// What became of one module.
struct TreeChange {
    QString module;
    QString action; ///< Such as "installed", "rebuilt", "removed" or "restored".
    QString recipe; ///< Empty if Cairn has not built the install, as are the next two.
    QString commit;
    QString fingerprint;
};

/// One change to a host's tree: a build run, a removal, a rollback and so on.
struct HistoryEntry {
    QString id;
    QString kind; ///< The command that has made it.
    QDateTime time;
    QString user;
    QString summary;
    QList<TreeChange> changes;
    QString undoes;   ///< For a rollback: the id of the entry that it takes back.
    QString obstacle; ///< Why it can no longer be rolled back, if that is so.
};

/// The newest entry comes first.
Result<QList<HistoryEntry>> listHistory(Host& host);

/// Returns the entry that rollBack() would make, with no id, or fails as rollBack() would.
Result<HistoryEntry> previewRollback(Host& host, const QString& id);

struct Rollback {
    HistoryEntry entry;
    QString remark; ///< What has gone wrong afterwards, such as the after_install command.
};

/// Takes back an entry as a whole, unless that would break another install. With no id, it takes
/// the newest entry that has changed a module.
Result<Rollback> rollBack(Host& host, const QString& id);

} // namespace cairn
