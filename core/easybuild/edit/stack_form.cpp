#include "core/easybuild/edit/stack_form.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/edit/stack_options.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/easybuild/site/settings.h"

#include <numeric>

namespace cairn::easybuild {
namespace {

/// The options that an entry may have, and that change how it is built.
QStringList optionsForEntries() {
    return filtered(SettingRow::names(), [](const QString& name) {
        const SettingRow& row = *SettingRow::named(name);
        return name == u"filter-deps" ||
               (!row.isOfHost && row.support != EbSettingSupport::Refused &&
                row.support != EbSettingSupport::Harmless);
    });
}

/// The options that these entries share, with the same value.
OptionGroup sharedOptions(const YamlFile& file, const QList<YamlNode>& entries,
                          const QString& keyPrefix, const QString& title) {
    OptionGroup group{.title = title,
                      .keyPrefix = keyPrefix,
                      .addable = optionsForEntries(),
                      .addHint = "Add an option of eb",
                      .scope = OptionGroup::Scope::Stack};
    const YamlNode& first = optionsIn(entries.first());
    for (const QString& name : optionsSharedBy(entries)) {
        const YamlNode& value = first[name];
        group.addable.removeAll(name);
        group.options.append({.key = keyPrefix + name,
                              .label = name,
                              .value = value.isNull() ? "true" : value.texts().join(','),
                              .location = file.locate(first.keys[first.indexOf(name)]),
                              .removable = true});
    }
    return group;
}

OptionGroup hostSoftwareGroup(const YamlFile& file) {
    OptionGroup group{.title = "From the host", .scope = OptionGroup::Scope::Stack};
    const QMap<QString, Location> filters = filtersIn(file);
    for (const QString& software : softwareLeftToHost(file))
        group.options.append({.key = compose("all:%1.%2", externalKey, software),
                              .label = software,
                              .kind = Option::Kind::Flag,
                              .value = "true",
                              .location = filters[software]});
    return group;
}

Option toolchainOption(const QString& key, const Toolchain& current, EasyconfigLoader& loader) {
    Option option{.key = key,
                  .label = "Toolchain",
                  .kind = Option::Kind::Choice,
                  .value = current.toString(),
                  .isToolchain = true};
    for (const Toolchain& choice : availableToolchains(loader))
        option.choices.append({choice.toString(), choice.toString()});
    return option;
}

/// Of the toolchains of the first entries, the one that has the most of the others below it.
Toolchain commonToolchainOf(const Graph& graph, EasyconfigLoader& loader) {
    constexpr qsizetype mostRead = 200;
    QList<Toolchain> all;
    for (const qsizetype root : graph.roots.mid(0, mostRead)) {
        if (const auto& file = graph.nodes[root].file)
            all.append(loader.load(*file).identity.toolchain);
    }
    all.removeIf([](const Toolchain& toolchain) { return toolchain.isSystem(); });
    const auto reach = [&](const Toolchain& toolchain) {
        const auto below = loader.hierarchy(toolchain);
        return std::ranges::count_if(all, [&](const auto& one) { return below.contains(one); });
    };
    return all.isEmpty() ? Toolchain() : std::ranges::max(all, {}, reach);
}

Result<TextEdits> withOptionFor(const YamlFile& file, const QList<qsizetype>& places,
                                const QString& name, const QString& value) {
    if (!value.isEmpty() && !SettingRow::named(name))
        return failure("bad-value", compose("eb has no option %1.%2", name,
                                            didYouMean(name, SettingRow::names())));
    TextEdits edits;
    for (const qsizetype place : places)
        edits += withOption(file, place, name, value == u"auto" ? "true" : value);
    return edits;
}

Result<TextEdits> chooseHostSoftware(const RecipeFile& stack, const QString& software,
                                     const QString& value, EasyconfigLoader& loader) {
    if (value.isEmpty() || value == u"false")
        return takeBackFromHost(stack, software, loader);
    if (loader.recipesOf(software).isEmpty())
        return failure("bad-value", compose("No repository has a recipe of %1.", software));
    return leaveToHost(stack, software, loader);
}

Result<TextEdits> editEntry(const Selection& selection, const QString& key, const QString& value,
                            EasyconfigLoader& loader) {
    if (key == externalKey)
        return chooseHostSoftware(selection.subject, loader.load(selection.recipe).identity.name,
                                  value, loader);
    const YamlFile file = CAIRN_TRY(parseEditable(selection.subject, loader));
    const Easystack stack = readEasystack(selection.subject, loader);
    const StackEntry* entry = findBy(stack.entries, &StackEntry::file, selection.recipe);
    if (!entry)
        return failure("usage", compose("%1 is no entry of the stack.", selection.recipe.name()),
                       {selection.subject.id()});
    if (key != u"entry")
        return withOptionFor(file, {entry - stack.entries.constData()}, key.section('.', 1), value);
    return redirectEasystack(
        selection.subject, {{selection.recipe.id(), CAIRN_TRY(findRecipe(value, loader))}}, loader);
}

} // namespace

Form stackFormOf(const RecipeFile& stack, const Graph& graph, EasyconfigLoader& loader) {
    const auto file = parseEditable(stack, loader);
    if (!file || file->root["easyconfigs"].items.isEmpty())
        return {};
    Option toolchain = toolchainOption("all:toolchain", commonToolchainOf(graph, loader), loader);
    toolchain.help =
        "Another one moves the entries to its generation, after a review. Those on the "
        "system toolchain stay.";
    Form form{{.title = "Toolchain", .options = {toolchain}, .scope = OptionGroup::Scope::Stack},
              sharedOptions(*file, file->root["easyconfigs"].items, "all:entry.",
                            "Options of every entry")};
    if (const OptionGroup fromHost = hostSoftwareGroup(*file); !fromHost.options.isEmpty())
        form.append(fromHost);
    return form;
}

Form entryFormOf(const Selection& selection, EasyconfigLoader& loader) {
    OptionGroup group{.title = "In this stack", .scope = OptionGroup::Scope::Stack};
    const auto file = parseEditable(selection.subject, loader);
    if (!file)
        return {};
    const Identity identity = loader.load(selection.recipe).identity;
    const QList<YamlNode>& entries = file->root["easyconfigs"].items;
    const auto namesIt = [&](const YamlNode& entry) {
        const QString name = entry.keys.value(0, entry).text.section('/', -1);
        return name == selection.recipe.name() || name + ".eb" == selection.recipe.name();
    };
    const YamlNode* entry = findBy(entries, namesIt, true);
    if (!entry) {
        group.notes = {{{}, "It is a dependency. The recipes that need it choose its version."}};
        return {group};
    }
    Option version{.key = "entry",
                   .label = "Version",
                   .kind = Option::Kind::Choice,
                   .value = identity.fullVersion(),
                   .location = file->locate(*entry)};
    for (const Easyconfig* other : loader.recipesOf(identity.name))
        version.choices.append({other->file.name(), other->identity.fullVersion()});
    group.options = {version, toolchainOption("entry.toolchain", identity.toolchain, loader)};
    return {group, sharedOptions(*file, {*entry}, "entry.", "Options")};
}

bool isKeyOfStack(const QString& key) {
    return key == externalKey || key.section('.', 0, 0) == u"entry";
}

Result<Change> editStack(const Selection& selection, const QString& key, const QString& value,
                         EasyconfigLoader& loader) {
    const RecipeFile& stack = selection.subject;
    if (selection.recipe != stack)
        return Change{stack, CAIRN_TRY(editEntry(selection, key, value, loader))};
    const QString target = key.section(':', 0, 0);
    const QString rest = key.section(':', 1);
    if (rest.endsWith(u"toolchain"))
        return failure("usage", "A toolchain is changed by `cairn bump`, which writes recipes.");
    if (target == u"all" && rest.startsWith(u"entry.")) {
        const YamlFile file = CAIRN_TRY(parseEditable(stack, loader));
        QList<qsizetype> places(file.root["easyconfigs"].items.size());
        std::ranges::iota(places, 0);
        return Change{stack, CAIRN_TRY(withOptionFor(file, places, rest.section('.', 1), value))};
    }
    if (target == u"all" && rest.startsWith(externalKey + '.'))
        return Change{stack,
                      CAIRN_TRY(chooseHostSoftware(stack, rest.section('.', 1), value, loader))};
    if (target == u"all" || !isKeyOfStack(rest))
        return failure("usage",
                       compose("An easystack has no choice %1. It has all:entry.OPTION and "
                               "all:external.NAME, and for a RECIPE, RECIPE:entry, "
                               "RECIPE:entry.OPTION and RECIPE:external.",
                               key));
    return editStack({CAIRN_TRY(findRecipe(target, loader)), stack}, rest, value, loader);
}

} // namespace cairn::easybuild
