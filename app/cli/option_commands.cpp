#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/table.h"
#include "core/workspace/queries/pricing.h"

namespace cairn::cli {
namespace {

bool isPossible(const Choice& choice) {
    return choice.blockedReason.isEmpty() || choice.changesDefaults;
}

/// A flag's choices leave out the value that it has, and a script wants both.
Form withBothValuesOfFlags(Form form) {
    for (OptionGroup& group : form) {
        for (Option& option : group.options) {
            if (option.kind == Option::Kind::Flag)
                option.choices.prepend({option.value});
        }
    }
    return form;
}

/// A host that cannot be reached costs only the prices.
Form withPricesIfPossible(const Form& form, const Arguments& arguments, const Snapshot& snapshot,
                          const Selection& selection) {
    const auto host = openOneHost(arguments, snapshot);
    const Result<Form> priced =
        host ? pricedForm(**host, snapshot, selection, form) : std::unexpected(host.error());
    if (!priced)
        print("The numbers of builds are left out. " + priced.error().message, Stream::Messages);
    return priced.value_or(form);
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
    return {{"key", option.key},
            {"value", option.value},
            {"chosen", option.chosen},
            {"computed", option.computed},
            {"trouble", option.trouble},
            {"description", option.help},
            {"choices", jsonArray(option.choices, choice)}};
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

void printPrices(const QList<Choice>& choices) {
    QStringList prices;
    for (const Choice& choice : choices) {
        if (choice.builds)
            prices.append(compose("%1 for %2", *choice.builds, choice.value));
    }
    if (!prices.isEmpty())
        print("    builds: " + prices.join("; "));
}

void printOption(const Option& option) {
    const QString remark = ((option.computed ? "(computed) " : "") + option.help).trimmed();
    print(compose("%1=%2%3", option.key, QString(option.value).replace('\n', "\n        "),
                  remark.isEmpty() ? QString() : "  # " + remark.simplified()));
    const QList<Choice> choices = option.choices.mid(option.kind == Option::Kind::Flag ? 1 : 0);
    QStringList obstacles = mapped(choices, &Choice::blockedReason);
    obstacles.removeDuplicates();
    std::ranges::stable_partition(obstacles, &QString::isEmpty);
    for (const QString& blockedReason : std::as_const(obstacles)) {
        const auto alike =
            filtered(choices, [&](const Choice& c) { return c.blockedReason == blockedReason; });
        const char* verdict = blockedReason.isEmpty()     ? "possible"
                              : isPossible(alike.first()) ? "at a price"
                                                          : "impossible";
        print(compose("    %1: %2", verdict, mapped(alike, &Choice::value).join(", ")));
        for (const QString& line : blockedReason.split('\n', Qt::SkipEmptyParts))
            print("        " + line);
        if (alike.size() == 1 && !alike.first().remedy.title.isEmpty())
            print("        fix: " + alike.first().remedy.title);
    }
    printPrices(option.choices);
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
    Form form = withBothValuesOfFlags(CAIRN_TRY(analysis->form(recipe, {})));
    // If a spec makes the choices for a node, the recipe's own tables would bury those choices.
    const bool isAboutSpec = arguments.operands.size() > 1 || recipe.isSpec;
    if (isAboutSpec && findBy(form, &OptionGroup::scope, OptionGroup::Scope::Either))
        form.removeIf([](const OptionGroup& g) { return g.scope == OptionGroup::Scope::Recipe; });
    form = withPricesIfPossible(form, arguments, snapshot, {recipe, files.first()});
    QList<Option> all;
    for (const OptionGroup& group : std::as_const(form))
        all += filtered(optionsOf(group),
                        [](const Option& option) { return option.kind != Option::Kind::Words; });
    if (arguments.json)
        printJson({{"options", jsonArray(all, describe)}, {"addable", describeAddable(form)}});
    else
        std::ranges::for_each(all, printOption);
    return Exit::Success;
}

} // namespace cairn::cli
