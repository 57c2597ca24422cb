#pragma once

#include "core/base/process.h"

namespace cairn {

/// Who asks the user for a password, or whether to trust a host's key.
struct AskPass {
    QString program; ///< Run as ssh runs its askpass. With none, the terminal is used.
    QString subject; ///< What is being connected to.

    /// The environment that the program needs.
    QStringList environment() const;

    /// Blocks. Gives nothing if the user declines, or there is nobody to ask.
    std::optional<QString> ask(const QString& question, const std::stop_token& stop) const;
};

/// Runs a command through the user's OpenSSH client, so with its configuration, keys, agent and
/// known hosts. The destination is `[USER@]HOST` or `ssh://[USER@]HOST[:PORT]`.
Command sshCommand(const QString& destination, const QString& command, const AskPass& askPass);

} // namespace cairn
