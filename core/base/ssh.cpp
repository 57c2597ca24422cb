#include "core/base/ssh.h"

#include "core/base/files.h"

#include <QProcessEnvironment>

namespace cairn {

QStringList AskPass::environment() const {
    auto variables = QProcessEnvironment::systemEnvironment();
    variables.insert("SSH_ASKPASS", program);
    variables.insert("SSH_ASKPASS_REQUIRE", "force");
    variables.insert("CAIRN_ASKING_FOR", subject);
    return variables.toStringList();
}

std::optional<QString> AskPass::ask(const QString& question, const std::stop_token& stop) const {
    const Command inTerminal{
        {"bash", "-c", QString::fromUtf8(resource("ask.sh")), "ask", question}, {}, true};
    const auto process = Process::start(
        program.isEmpty() ? inTerminal : Command{{program, question}, environment()});
    if (!process)
        return std::nullopt;
    const auto answer = (*process)->receive({std::chrono::hours(1), stop});
    return answer ? std::optional(QString::fromUtf8(*answer)) : std::nullopt;
}

Command sshCommand(const QString& destination, const QString& command, const AskPass& askPass) {
    // ssh shares Cairn's process group to reach the terminal, and Ctrl+C is not meant for it.
    Command ssh{.arguments = {"bash", "-c", R"(trap '' INT; exec "$0" "$@")", "ssh", "-T", "-x"},
                .foreground = askPass.program.isEmpty()};
    for (const char* option : {"RemoteCommand=none", "ClearAllForwardings=yes",
                               "ServerAliveInterval=15", "ConnectTimeout=30"})
        ssh.arguments << "-o" << option;
    ssh.arguments << "--" << destination << command;
    if (!askPass.program.isEmpty())
        ssh.environment = askPass.environment();
    return ssh;
}

} // namespace cairn
