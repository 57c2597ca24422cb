#pragma once

#include "core/base/process.h"

namespace cairn {

/// Asks the user for a password, or whether to trust a host's key.
struct AskPass {
    QString program; ///< The program is run like SSH_ASKPASS. If empty, the terminal is used.
    QString subject; ///< What is being connected to.

    /// The environment that the program needs.
    QStringList environment() const;

    /// Blocks. Gives nothing if the user declines, or there is nobody to ask.
    std::optional<QString> ask(const QString& question, const std::stop_token& stop) const;
};

/// Returns a command line that runs `command` through the user's OpenSSH client, with the user's
/// configuration, keys, agent and known hosts. The destination is `[USER@]HOST` or
/// `ssh://[USER@]HOST[:PORT]`.
Command sshCommand(const QString& destination, const QString& command, const AskPass& askPass);

/// The same through a shell command of the user's in the place of `ssh`, as git calls one.
Command customSshCommand(const QString& client, const QString& destination, const QString& command,
                         const AskPass& askPass);

} // namespace cairn
