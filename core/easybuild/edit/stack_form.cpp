#include "core/easybuild/edit/stack_form.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/resolve/alternatives.h"
#include "core/easybuild/resolve/closure.h"
#include "core/easybuild/site/settings.h"
#include "core/yaml/yaml_edit.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

const YamlNode& optionsIn(const YamlNode& entry) {
    static const YamlNode none;
    return entry.keys.isEmpty() ? none : entry.items.first()["options"];
}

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
    for (const auto& [key, value] : std::views::zip(first.keys, first.items)) {
        const auto hasIt = [&](const YamlNode& entry) {
            return optionsIn(entry).indexOf(key.text) >= 0 &&
                   optionsIn(entry)[key.text].texts() == value.texts();
        };
        if (!std::ranges::all_of(entries, hasIt))
            continue;
        group.addable.removeAll(key.text);
        group.options.append({.key = keyPrefix + key.text,
                              .label = key.text,
                              .value = value.isNull() ? "true" : value.texts().join(','),
                              .location = file.locate(key),
                              .removable = true});
    }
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

/// An empty value removes the option. An entry with no option left is its name alone.
TextEdits withOption(const YamlFile& file, qsizetype place, const QString& name,
                     const QString& value) {
    const YamlNode& list = file.root["easyconfigs"];
    const YamlNode& entry = list.items[place];
    const YamlNode& options = optionsIn(entry);
    const QByteArray text =
        value == u"true" || value == u"false" ? value.toUtf8() : yaml::scalar(value);
    if (value.isEmpty() && options.indexOf(name) < 0)
        return {};
    if (value.isEmpty() && options.keys.size() > 1)
        return yaml::remove(file, options, options.indexOf(name));
    if (value.isEmpty())
        return yaml::keepOnlyKey(file, entry);
    if (entry.isMapping())
        return yaml::set(file, entry, {entry.keys.first().text, "options", name}, text);
    return yaml::makeKey(file, list, place, {"options", name}, text);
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

/// EasyBuild takes software from the system by leaving it out, so each entry that needs the
/// software gets its name in `filter-deps`.
Result<TextEdits> withoutDependency(const YamlFile& file, const Easystack& stack,
                                    const QString& software, bool isLeftOut,
                                    EasyconfigLoader& loader) {
    const Graph graph = Closure::of(mapped(stack.roots(), &StackRoot::file), loader).graph;
    QList<bool> needsIt;
    QSet<QString> needing;
    for (const Node& node : graph.nodes) {
        needsIt.append(std::ranges::any_of(node.edges, [&](const Edge& edge) {
            return needsIt[edge.to] || graph.nodes[edge.to].name == software;
        }));
        if (needsIt.last() && node.file)
            needing.insert(node.file->id());
    }
    if (needing.isEmpty())
        return failure("bad-value", compose("No entry needs %1. To leave it to the host, remove "
                                            "it from the stack.",
                                            software));
    TextEdits edits;
    for (const auto& [place, entry] : std::views::enumerate(stack.entries)) {
        if (!entry.file || !needing.contains(entry.file->id()))
            continue;
        const YamlNode& options = optionsIn(file.root["easyconfigs"].items[place]);
        QStringList names = options["filter-deps"].texts().join(',').split(',', Qt::SkipEmptyParts);
        names.removeAll(software);
        if (isLeftOut)
            names.append(software);
        edits += withOption(file, place, "filter-deps", names.join(','));
    }
    return edits;
}

Result<TextEdits> editEntry(const Selection& selection, const QString& key, const QString& value,
                            EasyconfigLoader& loader) {
    const YamlFile file = CAIRN_TRY(parseEditable(selection.subject, loader));
    const Easystack stack = readEasystack(selection.subject, loader);
    if (key == externalKey)
        return withoutDependency(file, stack, loader.load(selection.recipe).identity.name,
                                 !value.isEmpty(), loader);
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
    return {{.title = "Toolchain", .options = {toolchain}, .scope = OptionGroup::Scope::Stack},
            sharedOptions(*file, file->root["easyconfigs"].items, "all:entry.",
                          "Options of every entry")};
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
    if (target == u"all" || !isKeyOfStack(rest))
        return failure("usage", compose("An easystack has no choice %1. It has all:entry.OPTION, "
                                        "and for a RECIPE, RECIPE:entry, RECIPE:entry.OPTION and "
                                        "RECIPE:external.",
                                        key));
    return editStack({CAIRN_TRY(findRecipe(target, loader)), stack}, rest, value, loader);
}

} // namespace cairn::easybuild
