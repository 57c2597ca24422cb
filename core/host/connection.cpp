#include "core/host/connection.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/python.h"
#include "core/base/ssh.h"
#include "core/base/text.h"
#include "core/plan/set_up.h"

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
        echo "$(id -un) is not in the group %1, or has no shell to use it with." \
            "Change the group in the host's settings." >&2; exit 1)sh",
                   group, shellQuoted("unset CAIRN_START\n" + script));
}

/// The braces have bash read all of a script before it runs any, and leave the rest of its input
/// for whatever the script starts.
QString asBlock(const QString& script) {
    return "{\n" + script + "\n}";
}

/// Cairn reads the profiles for bash, so that none of them can take its input, or hand the session
/// over to another shell with `exec tcsh`.
const QString loginShell = "bash --login --noprofile -s";
const QString readingProfiles = R"sh(exec() { ((BASHPID == $$)) || builtin exec "$@"; }
trap 'echo "A login profile ends the shell. Let it do so only if \$- has an i." >&8' EXIT
{
    [[ ! -r /etc/profile ]] || source /etc/profile
    for cairn_profile in ~/.bash_profile ~/.bash_login ~/.profile; do
        [[ ! -r $cairn_profile ]] || { source "$cairn_profile"; break; }
    done
} </dev/null >/dev/null 8>&2
trap - EXIT
unset -f exec
)sh";

/// The user's own shell starts before bash does, and its start-up file may `exec` yet another.
/// Every shell understands this line, and any but the one that Cairn has asked for ends at it.
const QString requiringBash =
    R"sh(sh -c 'test "$CAIRN_SHELL" || ! echo "A start-up file such as .bashrc runs another )sh"
    R"sh(shell. Let it do so only in an interactive one." >&2' || exit)sh";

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
    const QString script =
        inGroup(host.tree.group, setUpScript(host) + "exec " + quotedWords(bootCommand({python})));
    const bool isRemote = !host.transport.ssh.isEmpty();
    // Each shell reads its own block from the input, since every user can read a command line.
    QStringList blocks;
    if (isRemote)
        blocks << requiringBash;
    if (!host.transport.runAs.isEmpty())
        blocks << asBlock(compose("%1cd /; exec %2 env CAIRN_USER=\"$(id -un)\" %3",
                                  isRemote ? readingProfiles : QString(), host.transport.runAs,
                                  loginShell));
    blocks << asBlock(host.isHere() ? script : readingProfiles + script);
    return {isRemote ? sshCommand(destinationOf(host), "env CAIRN_SHELL=bash " + loginShell,
                                  {askpass, host.name})
                     : Command{{"bash", "-s"}},
            blocks.join('\n').toUtf8()};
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
