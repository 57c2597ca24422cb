#pragma once

#include "core/repo/git.h"
#include "core/repo/work_tree.h"

namespace cairn::git {

/// Lists the changes from the tree `from` to the tree `to`. A null `from` means an empty tree, and
/// a null `to` means the work tree. Only paths below `inside` are compared, and the results are
/// relative to `inside`.
Result<QList<FileChange>> changesBetween(git_repository* repository, git_tree* from, git_tree* to,
                                         const QString& inside);

enum class Staging { Leave, Stage };

/// Writes a tree that equals `base`, except that `paths` are taken from disk. The repository's
/// index is not changed.
Result<Tree> withFilesOnDisk(git_repository* repository, git_tree* base, const QString& inside,
                             const QStringList& paths, Staging staging);

} // namespace cairn::git
