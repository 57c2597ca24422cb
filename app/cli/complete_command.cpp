// What the shells' completion scripts ask. With no answer, they offer file names.
#include "app/cli/commands.h"
#include "app/cli/grammar.h"
#include "app/cli/output.h"
#include "core/base/lists.h"
#include "core/workspace/queries/recipes.h"

#include <QDir>

namespace cairn::cli {
namespace {

/// Where the words before the cursor have led.
struct Progress {
    Grammar command = grammar();
    QString group; ///< Such as "repo".
    QList<Grammar::Option> options = command.options;
    std::optional<Grammar::Option> awaitingValue;
    qsizetype operands = 0;
    Arguments given;
};

Progress progressAfter(const QStringList& words) {
    Progress at;
    for (const QString& word : words) {
        const auto option = std::ranges::find_if(
            at.options, [&](const Grammar::Option& o) { return o.names.contains(word); });
        if (at.awaitingValue) {
            if (at.awaitingValue->names.contains(u"--repo"))
                at.given.repositories.append(word);
            at.awaitingValue.reset();
        } else if (option != at.options.end()) {
            at.awaitingValue = option->value.isEmpty() ? std::nullopt : std::optional(*option);
        } else if (const Grammar* inner = findBy(at.command.commands, &Grammar::name, word)) {
            at.group = at.command.name;
            at.options += inner->options;
            at.command = Grammar(*inner);
        } else if (!word.startsWith('-')) {
            ++at.operands;
        }
    }
    return at;
}

QStringList hostNames() {
    const auto configuration = Configuration::load();
    return configuration ? mapped(configuration->hosts(), &HostSettings::name) : QStringList();
}

QStringList targetsStartingWith(const QString& start, const Arguments& given) {
    if (start.isEmpty() || start.contains('/'))
        return {};
    return QDir().entryList(QDir::AllEntries | QDir::NoDotAndDotDot) +
           openRepositories(given, Reading::ForNoHost)
               .transform(targetNamesIn)
               .value_or(QStringList());
}

QStringList operandsFor(const Progress& at, const QString& start) {
    // Several operands of different kinds go by one name, and the help begins with the first.
    const Grammar::Option& operands = at.command.operands;
    const bool mixed = operands.names.contains(u"ARGUMENTS") && at.operands == 0;
    const QString kind =
        mixed ? operands.help.section(' ', 0, 0).remove(',') : operands.names.value(0);
    if (kind == u"TARGET" || kind == u"RECIPE")
        return targetsStartingWith(start, at.given);
    if (kind == u"NAME" && at.group == u"host")
        return hostNames();
    if (kind == u"NAME" && at.group == u"repo")
        return mapped(chosenRepositories(at.given).value_or(QList<RepositorySettings>()),
                      &RepositorySettings::name);
    return {};
}

QStringList candidatesFor(const Progress& at, const QString& start) {
    if (const auto& option = at.awaitingValue) {
        if (option->names.contains(u"--host"))
            return hostNames();
        if (option->value == u"TARGET")
            return targetsStartingWith(start, at.given);
        return filtered(option->value.split('|'),
                        [](const QString& word) { return word.isLower(); });
    }
    if (start.startsWith('-')) {
        QStringList names;
        for (const Grammar::Option& option : at.options)
            names += option.names;
        return names;
    }
    return at.command.commands.isEmpty() ? operandsFor(at, start)
                                         : mapped(at.command.commands, &Grammar::name);
}

} // namespace

Outcome complete(const Arguments& arguments) {
    QStringList words = arguments.operands;
    const QString start = words.isEmpty() ? QString() : words.takeLast();
    QStringList found = filtered(candidatesFor(progressAfter(words), start),
                                 [&](const QString& word) { return word.startsWith(start); });
    found.sort();
    found.removeDuplicates();
    for (const QString& word : std::as_const(found))
        print(word);
    return Exit::Success;
}

} // namespace cairn::cli
