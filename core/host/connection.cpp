#include "core/host/connection.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/python.h"
#include "core/base/ssh.h"
#include "core/base/text.h"
#include "core/plan/run_directory.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace cairn {
namespace {

QString quotedWords(const QStringList& words) {
    return mapped(words, shellQuoted).join(' ');
}

QString destinationOf(const HostSettings& host) {
    return host.transport.ssh.contains(':') ? "ssh://" + host.transport.ssh : host.transport.ssh;
}

/// sg would ask an outsider for the group's password. It drops LD_LIBRARY_PATH, so the set-up lines
/// come after it, and it may hand its command to the login shell, so the script goes in a variable.
QString inGroup(const QString& group, const QString& script) {
    if (group.isEmpty())
        return script;
    return compose(R"sh(export CAIRN_START=%2
        [[ $(id -gn) != %1 ]] || eval "$CAIRN_START"
        [[ " $(id -nG) " == *' %1 '* ]] && sg %1 -c true </dev/null >&2 &&
            exec sg %1 -c "exec bash -c 'eval \"\$CAIRN_START\"'"
        echo "$(id -un) is not in the group %1, or has no shell to use it with." >&2; exit 1)sh",
                   group, shellQuoted("unset CAIRN_START\n" + script));
}

/// The words of every line of an ssh_config that starts with the keyword.
QStringList sshSetting(const QString& text, const QString& keyword) {
    const QRegularExpression line(R"((?im)^\s*)" + keyword + R"([ \t=]+([^#\r\n]+))");
    QStringList words;
    for (const auto& match : line.globalMatch(text))
        words += QProcess::splitCommand(match.captured(1));
    return words;
}

} // namespace

Connection Connection::to(const HostSettings& host, const QString& localPython,
                          const QString& askpass) {
    const QString python =
        host.isHere() && host.transport.setUp.isEmpty() ? localPython : "python3";
    QString script =
        inGroup(host.tree.group, setUpScript(host) + "exec " + quotedWords(bootCommand({python})));
    if (!host.transport.runAs.isEmpty())
        script = compose("cd /; exec %1 env CAIRN_USER=\"$(id -un)\" bash -lc %2",
                         host.transport.runAs, shellQuoted(script));
    // The braces have bash read all of it before it runs any, and leave the rest of the input
    // alone.
    Connection connection{{{"bash", "-s"}}, "{\n" + script.toUtf8() + "\n}"};
    if (!host.transport.ssh.isEmpty())
        connection.shell = sshCommand(destinationOf(host), "bash -l -s", {askpass, host.name});
    return connection;
}

QString commandLineFor(const HostSettings& host, const QStringList& command) {
    const QString there = (host.transport.runAs + ' ' + quotedWords(command)).trimmed();
    return host.transport.ssh.isEmpty()
               ? there
               : quotedWords({"ssh", "-t", "--", destinationOf(host), there});
}

QStringList knownSshHosts() {
    const QString folder = absolutePath("~/.ssh");
    QStringList files{folder + "/config"};
    QStringList names;
    for (qsizetype i = 0; i < files.size(); ++i) {
        const QString text = readFile(files[i]).value_or("");
        names += sshSetting(text, "Host");
        for (const QString& pattern : sshSetting(text, "Include")) {
            const QFileInfo path(absolutePath(pattern, folder));
            files += mapped(path.dir().entryInfoList({path.fileName()}, QDir::Files),
                            &QFileInfo::canonicalFilePath);
        }
        files.removeDuplicates();
    }
    names.removeDuplicates();
    return filtered(names, isPlainWord);
}

} // namespace cairn
