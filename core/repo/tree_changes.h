#pragma once

#include "core/repo/git.h"
#include "core/repo/work_tree.h"

namespace cairn::git {

/// From a tree to another or, given no other, to the work tree. A null `from` is an empty tree.
/// Only paths below `inside` are looked at, and they are given without it.
Result<QList<FileChange>> changesBetween(git_repository* repository, git_tree* from, git_tree* to,
                                         const QString& inside);

/// Stores a tree that is `base` but for these paths, which are as on disk. Touches no index.
Result<Tree> withFilesOnDisk(git_repository* repository, git_tree* base, const QString& inside,
                             const QStringList& paths);

} // namespace cairn::git
