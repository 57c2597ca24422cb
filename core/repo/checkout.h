#pragma once

#include "core/repo/git.h"

#include <QStringList>

namespace cairn::git {

/// Fails if a merge, a rebase or a similar operation is under way.
Result<> requireIdle(git_repository* repository);

/// Changes the work tree from HEAD to `commit`, and leaves HEAD to the caller. Local work is kept.
/// If any of it is in the way, nothing changes. `unsaved` has the absolute paths of files that have
/// changes in an editor. `deed` is for messages, such as "fast-forward".
Result<> checkOutSafely(git_repository* repository, const git_commit* commit, const QString& deed,
                        const QStringList& unsaved = {});

} // namespace cairn::git
