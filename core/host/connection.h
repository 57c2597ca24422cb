#pragma once

#include "core/base/process.h"
#include "core/model/host_settings.h"

namespace cairn {

/// All that differs between hosts: a command that gives a bash there, and what to tell that bash.
/// The script goes over standard input, so no login shell ever parses it.
struct Connection {
    Command shell;
    QByteArray script;

    /// ssh asks its questions through `askpass`, or in the terminal if there is none.
    static Connection to(const HostSettings& host, const QString& localPython,
                         const QString& askpass);
};

/// A command for the admin's own shell that runs a command on the host, with a terminal.
QString commandLineFor(const HostSettings& host, const QStringList& command);

/// The hosts that ~/.ssh/config names, patterns apart.
QStringList knownSshHosts();

} // namespace cairn
