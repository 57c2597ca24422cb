#pragma once

#include "core/base/ssh.h"

#include <functional>

namespace cairn {

/// The means to stop a clone, a fetch or a push, report its progress and ask for passwords.
struct Transfer {
    std::stop_token stop;
    std::function<void(int done, int total)> progress; ///< In objects. May be null.
    QString askpass;                                   ///< As AskPass::program.
};

/// True for `SCHEME://…` and `[USER@]HOST:PATH`, as git takes them.
bool isUrl(const QString& address);

enum class Checkout { None, WorkTree };

/// Blocks. The folder appears only when the clone is whole. HTTPS goes through the proxy of git's
/// configuration or the environment, and SSH through the user's own client.
Result<> cloneRepository(const QString& url, const QString& folder, Checkout checkout,
                         const Transfer& transfer);

/// Puts a branch, a tag or a commit into the work tree of a fresh clone.
Result<> checkOutRevision(const QString& folder, const QString& revision);

/// Fetches every remote's branches and tags, and the new commits of the pull requests that were
/// fetched before. No local branch moves, and no file changes.
Result<> fetchRepository(const QString& folder, const Transfer& transfer);

/// True for `pull/N/head`.
bool isPullRequest(const QString& revision);

/// As fetchRepository(), and then fetches a commit or a pull request that no branch leads to.
Result<> fetchRevision(const QString& folder, const QString& revision, const Transfer& transfer);

/// Returns the fetched pull requests, each as `pull/N/head`. The list is empty for a mirror, which
/// has thousands of pull requests and fetches them by itself.
QStringList fetchedPullRequests(const QString& folder);

} // namespace cairn
