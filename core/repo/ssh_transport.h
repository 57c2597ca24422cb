#pragma once

#include "core/repo/remote.h"

#include <git2/types.h>

namespace cairn {

struct SshAddress {
    QString destination;
    QString path;

    /// Nothing if git would not use SSH for this URL.
    static std::optional<SshAddress> in(const QString& url);
};

/// Has libgit2 speak through the OpenSSH client. Its own SSH knows nothing of ~/.ssh/config, so a
/// host that the admin reaches by an alias or a jump host would be out of reach.
int openSshTransport(git_transport** out, git_remote* remote, const SshAddress& address,
                     const Transfer& transfer);

} // namespace cairn
