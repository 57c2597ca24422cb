#include "app/cli/commands.h"
#include "app/cli/grammar.h"
#include "app/cli/output.h"
#include "core/base/text.h"

namespace cairn::cli {
namespace {

QString roff(QString text) {
    return text.replace('\\', "\\e").replace('-', "\\-");
}

QString entry(const QString& bold, const QString& italic, const QString& help) {
    return compose(".TP\n\\fB%1\\fR%2\\fI%3\\fR\n\\&%4\n", roff(bold), bold.isEmpty() ? "" : " ",
                   roff(italic), roff(help));
}

QString optionsOf(const Grammar& command) {
    QString text;
    for (const Grammar::Option& option : command.options)
        text += entry(option.names.join(", "), option.value, option.help);
    return text;
}

QString commandsOf(const Grammar& parent, const QString& before) {
    QString text;
    for (const Grammar& command : parent.commands) {
        if (!command.commands.isEmpty()) {
            text += commandsOf(command, before + command.name + ' ');
            continue;
        }
        const QString operands = command.operands.names.join(' ');
        text += entry(before + command.name, operands, command.help + '.');
        const QString details =
            (operands.isEmpty() ? QString() : entry({}, operands, command.operands.help)) +
            optionsOf(command);
        if (!details.isEmpty())
            text += ".RS\n" + details + ".RE\n";
    }
    return text;
}

} // namespace

Outcome manual(const Arguments& /*arguments*/) {
    const Grammar all = grammar();
    printBytes(compose(resource("cairn.1").constData(), CAIRN_VERSION, optionsOf(all).trimmed(),
                       commandsOf(all, {}).trimmed())
                   .toUtf8());
    return Exit::Success;
}

} // namespace cairn::cli
