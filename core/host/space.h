#pragma once

#include "core/host/host.h"

namespace cairn {

/// Users' jobs may still be running the files of an install that was replaced this long ago.
inline constexpr int usualDaysKept = 30;

/// A folder or a file that a tree keeps besides its installs.
struct SpaceItem {
    QString path;
    qint64 size = 0;
    bool goes = false; ///< Cleaning frees it, or has freed it.
};

/// The trash, the runs, the failed builds or the broken uploads.
struct SpaceGroup {
    QString kind;
    QList<SpaceItem> items;

    QList<SpaceItem> going() const;
};

qint64 totalSize(const QList<SpaceItem>& items);

struct Space {
    QList<SpaceGroup> groups;
    qint64 freeBytes = 0; ///< On the prefix's disk, after any cleaning.
    Problems problems;    ///< What could not be freed, and what only Spack can free.

    QList<SpaceItem> going() const;
};

/// Says what cleanTree() would free, and changes nothing.
Result<Space> measureSpace(Host& host, int daysKept);

/// Frees what is older than that, for good, unless a running build or a listed install needs it.
/// After a preview, `only` has the paths that the user has seen, and nothing else is freed.
Result<Space> cleanTree(Host& host, int daysKept, const std::optional<QStringList>& only = {});

} // namespace cairn
