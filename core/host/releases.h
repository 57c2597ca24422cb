#pragma once

#include "core/host/host.h"
#include "core/model/releases.h"

namespace cairn {

struct ReleaseList {
    QList<PublishedRelease> releases; ///< In no order, and without pre-releases.
    QString asked;                    ///< As in Update.
    QString fault;
};

/// Asks the servers that the origins lead to, from this machine. Gives one list for each origin.
/// `indexes` are those of the configuration.
Result<QList<ReleaseList>> askForReleases(Host& here, const QList<ReleaseOrigin>& origins,
                                          const QMap<QString, QString>& indexes,
                                          const QString& usualPypi);

} // namespace cairn
