#pragma once

#include "core/repo/remote.h"

#include <git2/types.h>

namespace cairn {

struct SshAddress {
    QString destination;
    QString path;

    /// Nothing if git would not use SSH for this URL.
    static std::optional<SshAddress> in(const QString& url);

    /// True if the user or the host starts with a hyphen, once the URL's escapes are decoded.
    bool hostLooksLikeOption() const;
};

/// Makes libgit2 connect through the OpenSSH client. The SSH support in libgit2 ignores
/// ~/.ssh/config, so it cannot reach a host that needs an alias or a jump host.
int openSshTransport(git_transport** out, git_remote* remote, const SshAddress& address,
                     const QString& service, const Transfer& transfer);

/// Makes libgit2 push to an absolute folder through git's own receive-pack. libgit2 would write the
/// references itself, and pass over the hooks and the rules of the receiving repository.
int openFolderForPush(git_transport** out, git_remote* remote, const QString& folder,
                      const Transfer& transfer);

} // namespace cairn
