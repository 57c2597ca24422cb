#include "core/base/ssh.h"

#include "core/base/files.h"

#include <QProcessEnvironment>
#include <QUrl>

namespace cairn {
namespace {

Command clientCommand(const QString& client, const QStringList& arguments, const AskPass& askPass) {
    // ssh shares Cairn's process group to reach the terminal, and Ctrl+C is not meant for it.
    const QStringList shell{"bash", "-c", "trap '' INT; " + client + R"( "$@")", "ssh"};
    Command ssh{.arguments = shell + arguments, .foreground = askPass.program.isEmpty()};
    if (!askPass.program.isEmpty())
        ssh.environment = askPass.environment();
    return ssh;
}

} // namespace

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
    QStringList arguments{"-T", "-x"};
    // Cairn uses a shared connection that is open. As its master, it would close that on leaving.
    for (const char* option : {"RemoteCommand=none", "ClearAllForwardings=yes", "ControlMaster=no",
                               "ServerAliveInterval=15", "ConnectTimeout=30"})
        arguments << "-o" << option;
    return clientCommand("exec ssh", arguments << "--" << destination << command, askPass);
}

Command customSshCommand(const QString& client, const QString& destination, const QString& command,
                         const AskPass& askPass) {
    const QUrl url(destination);
    if (url.scheme() != u"ssh")
        return clientCommand(client, {destination, command}, askPass);
    QStringList arguments;
    if (url.port() > 0)
        arguments << "-p" << QString::number(url.port());
    arguments << (url.userName().isEmpty() ? url.host() : url.userName() + '@' + url.host());
    return clientCommand(client, arguments << command, askPass);
}

} // namespace cairn
