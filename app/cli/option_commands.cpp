#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn::cli {
namespace {

bool isPossible(const Choice& choice) {
    return choice.blockedReason.isEmpty() || choice.changesDefaults;
}

/// A flag's choices leave out the value that it has.
QList<Choice> choicesOf(const Option& option) {
    if (option.kind == Option::Kind::Flag)
        return QList<Choice>{{option.value}} + option.choices;
    return option.choices;
}

QJsonObject describe(const Option& option) {
    const auto choice = [](const Choice& one) {
        QJsonObject change{{"title", one.remedy.title}, {one.remedy.key, one.remedy.value}};
        if (!one.remedy.answers.isEmpty())
            change["answers"] = jsonArray(one.remedy.answers, &std::pair<QString, QString>::first);
        const QJsonValue remedy = one.remedy.title.isEmpty() ? QJsonValue() : change;
        return QJsonObject{{"value", one.value},
                           {"possible", isPossible(one)},
                           {"reason", one.blockedReason},
                           {"remedy", remedy}};
    };
    return {{"key", option.key},
            {"value", option.value},
            {"chosen", option.chosen},
            {"description", option.help},
            {"choices", jsonArray(choicesOf(option), choice)}};
}

void printOption(const Option& option) {
    print(compose("%1=%2%3", option.key, option.value,
                  option.help.isEmpty() ? QString() : "  # " + option.help));
    QStringList obstacles = mapped(option.choices, &Choice::blockedReason);
    obstacles.removeDuplicates();
    std::ranges::stable_partition(obstacles, &QString::isEmpty);
    for (const QString& blockedReason : std::as_const(obstacles)) {
        const auto alike = filtered(
            option.choices, [&](const Choice& c) { return c.blockedReason == blockedReason; });
        const char* verdict = blockedReason.isEmpty()     ? "possible"
                              : isPossible(alike.first()) ? "at a price"
                                                          : "impossible";
        print(compose("    %1: %2", verdict, mapped(alike, &Choice::value).join(", ")));
        for (const QString& line : blockedReason.split('\n', Qt::SkipEmptyParts))
            print("        " + line);
        if (alike.size() == 1 && !alike.first().remedy.title.isEmpty())
            print("        fix: " + alike.first().remedy.title);
    }
}

} // namespace

Outcome options(const Arguments& arguments) {
    const auto [snapshot, files] = CAIRN_TRY(openTargets(arguments, arguments.operands.first(1)));
    const SharedAnalysis analysis = snapshot.analyse(files);
    RecipeFile recipe = files.first();
    if (arguments.operands.size() > 1) {
        const Resolution& resolution = analysis->resolution();
        const Node& node =
            resolution.graph.nodes[CAIRN_TRY(nodeNamed(resolution, arguments.operands[1]))];
        if (!node.file)
            return failure("no-such-node", compose("%1 has no recipe.", node.name));
        recipe = *node.file;
    }
    QList<Option> all;
    for (const OptionGroup& group : CAIRN_TRY(analysis->form(recipe, {})))
        all += filtered(group.options,
                        [](const Option& option) { return option.kind != Option::Kind::Words; });
    if (arguments.json)
        printJson({{"options", jsonArray(all, describe)}});
    else
        std::ranges::for_each(all, printOption);
    return Exit::Success;
}

} // namespace cairn::cli
