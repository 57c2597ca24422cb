#pragma once

#include "core/base/problem.h"

#include <QStringList>

namespace cairn {

struct FolderListing {
    QStringList files; ///< Their paths from the folder, in no order.
    Problems problems;
};

/// Lists a folder on disk, `levels` deep. A folder at the top whose name is one letter does not
/// count as a level. Hidden files and links to folders are left out.
FolderListing listFolder(const QString& folder, int levels);

} // namespace cairn
