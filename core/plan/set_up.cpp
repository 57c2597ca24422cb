#include "core/plan/set_up.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace cairn {
namespace {

/// The words after each `module load`. They count even if the user's shell had loaded them already.
QStringList modulesNamedIn(const QString& script) {
    static const QRegularExpression loading(
        R"(\b(?:module +(?:-\S+ +)*(?:load|add|try-load|swap|switch)|ml) +([^;&|#\n]*))");
    QStringList words;
    for (const auto& match : loading.globalMatch(script))
        words += match.captured(1).remove('"').remove('\'').split(' ', Qt::SkipEmptyParts);
    return filtered(words, isPlainWord);
}

/// A desktop session often has no `module`. This one calls the same tool as the runner would.
const QString moduleFunction = R"sh(declare -F module >/dev/null || module() {
    local tool code
    for tool in "${LMOD_CMD:-}" "${MODULES_CMD:-}" {/usr/share,/opt/apps}/lmod/lmod/libexec/lmod \
        modulecmd; do [[ ! -f $tool ]] || break; done
    code=$("$tool" bash "$@") && eval "$code"
}
)sh";

/// Runs the lines as one script, and tells the runner what they did in three variables.
///
/// A job inherits CAIRN_SET_UP_BEFORE from the agent, in which the lines have run once already.
/// The trap goes off where `set -e` would, so not for `[ -f x ] && source x`. It leaves out the
/// commands within a sourced file, whose line numbers are that file's.
QString watchedSetUp(const QString& script) {
    return moduleFunction +
           compose(R"sh(export CAIRN_SET_UP_BEFORE=${CAIRN_SET_UP_BEFORE-${LOADEDMODULES:-}}
export CAIRN_SET_UP_NAMES=%1 CAIRN_SET_UP_FAILED=
cairn_lines=(%2)
cairn_depth=${#BASH_SOURCE[@]}
trap 'cairn_line=$LINENO; ((${#BASH_SOURCE[@]} != cairn_depth)) ||
    printf -v CAIRN_SET_UP_FAILED "%s%s\n" "$CAIRN_SET_UP_FAILED" \
        "${cairn_lines[cairn_line - cairn_start - 1]:-}"' ERR
{ cairn_start=$LINENO
%3
} </dev/null >&2
trap - ERR
)sh",
                   shellQuoted(modulesNamedIn(script).join(' ')),
                   mapped(script.split('\n'), shellQuoted).join(' '), script);
}

} // namespace

QString setUpScript(const HostSettings& host) {
    const QString umask =
        host.tree.umask.isEmpty() ? QString() : compose("umask %1\n", host.tree.umask);
    return host.transport.setUp.isEmpty() ? umask
                                          : watchedSetUp(host.transport.setUp.join('\n')) + umask;
}

} // namespace cairn
