#pragma once

#include "core/repo/remote.h"

/// The functions here send a branch's commits to a remote. A revision is a local branch, or is
/// empty for the branch that HEAD is on. Calls block.
namespace cairn {

/// Where a push would go, without any password. Empty if there is no remote.
QString pushUrlOf(const QString& folder, const QString& revision);

/// Makes pushes go to a URL or a folder. A repository with no remote gains the remote `origin`. A
/// password or a token in the URL is not kept.
Result<> setPushRemote(const QString& folder, const QString& revision, const QString& address);

/// Cairn runs no hook of a repository. A pre-push hook is often a check that must come before
/// commits are published, so a push is refused unless the user has chosen to skip the hook.
enum class PrePushHook { Refuse, Skip };

struct Pushed {
    QString branch;
    QString destination; ///< Such as "origin/main".
    bool wasUpToDate = false;
    QStringList messages; ///< What the server has printed, such as the link to a merge request.

    QString toText() const;
};

/// Pushes one branch, and only as a fast-forward. A branch that follows none then follows the
/// pushed branch.
Result<Pushed> pushBranch(const QString& folder, const QString& revision, PrePushHook hook,
                          const Transfer& transfer);

} // namespace cairn
