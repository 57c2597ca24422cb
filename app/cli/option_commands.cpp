#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/table.h"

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
        QJsonObject described{{"value", one.value},
                              {"possible", isPossible(one)},
                              {"reason", one.blockedReason},
                              {"remedy", remedy}};
        if (one.builds)
            described["builds"] = *one.builds;
        return described;
    };
    return {{"key", option.key},          {"value", option.value},
            {"chosen", option.chosen},    {"computed", option.computed},
            {"description", option.help}, {"choices", jsonArray(choicesOf(option), choice)}};
}

/// What `KEY=auto` can add to a group, if the group explains its names.
QJsonArray describeAddable(const Form& form) {
    QJsonArray addable;
    for (const OptionGroup& group : form) {
        for (const QString& name : group.addable) {
            if (group.addableHelp.contains(name))
                addable.append(QJsonObject{{"key", group.keyPrefix + name},
                                           {"description", group.addableHelp[name]}});
        }
    }
    return addable;
}

QString withPrice(const Choice& choice) {
    return choice.builds ? compose("%1 (%2)", choice.value, counted(*choice.builds, "build"))
                         : choice.value;
}

void printOption(const Option& option) {
    const QString remark = ((option.computed ? "(computed) " : "") + option.help).trimmed();
    print(compose("%1=%2%3", option.key, QString(option.value).replace('\n', "\n        "),
                  remark.isEmpty() ? QString() : "  # " + remark.simplified()));
    QStringList obstacles = mapped(option.choices, &Choice::blockedReason);
    obstacles.removeDuplicates();
    std::ranges::stable_partition(obstacles, &QString::isEmpty);
    for (const QString& blockedReason : std::as_const(obstacles)) {
        const auto alike = filtered(
            option.choices, [&](const Choice& c) { return c.blockedReason == blockedReason; });
        const char* verdict = blockedReason.isEmpty()     ? "possible"
                              : isPossible(alike.first()) ? "at a price"
                                                          : "impossible";
        print(compose("    %1: %2", verdict, mapped(alike, withPrice).join(", ")));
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
    const Form form = CAIRN_TRY(analysis->form(recipe, {}));
    QList<Option> all;
    for (const OptionGroup& group : form)
        all += filtered(optionsOf(group),
                        [](const Option& option) { return option.kind != Option::Kind::Words; });
    if (arguments.json)
        printJson({{"options", jsonArray(all, describe)}, {"addable", describeAddable(form)}});
    else
        std::ranges::for_each(all, printOption);
    return Exit::Success;
}

} // namespace cairn::cli
