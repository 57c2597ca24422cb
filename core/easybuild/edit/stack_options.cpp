#include "core/easybuild/edit/stack_options.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/resolve/closure.h"
#include "core/easybuild/resolve/entry_revisions.h"
#include "core/yaml/yaml_edit.h"

#include <QSet>

#include <ranges>

namespace cairn::easybuild {
namespace {

const QList<YamlNode>& entriesIn(const YamlFile& file) {
    return file.root["easyconfigs"].items;
}

QStringList filtersOfEntry(const YamlNode& entry) {
    const QString list = optionsIn(entry)["filter-deps"].texts().join(',');
    return mapped(list.split(',', Qt::SkipEmptyParts),
                  [](const QString& filter) { return filter.trimmed(); });
}

bool coversEveryVersion(const QString& filter) {
    return !filter.contains('=');
}

Result<YamlFile> afterEdits(const YamlFile& file, const TextEdits& edits) {
    return YamlFile::parse(file.name, applied(file.map.bytes(), edits));
}

/// An entry whose options are an alias follows the entry that has the anchor.
bool followsAnother(const YamlNode& entry) {
    const YamlNode& options = optionsIn(entry);
    return entry.alias || (entry.isMapping() && entry.items.value(0).alias) || options.alias ||
           options["filter-deps"].alias;
}

Result<YamlFile> withFilter(const YamlFile& file, const QString& software, bool isLeftOut) {
    const auto isDone = [&](const YamlNode& entry) {
        return filtersOfEntry(entry).contains(software) == isLeftOut;
    };
    TextEdits edits;
    for (const auto& [place, entry] : std::views::enumerate(entriesIn(file))) {
        if (isDone(entry) || followsAnother(entry))
            continue;
        QStringList filters = filtersOfEntry(entry);
        if (filters.removeAll(software) == 0)
            filters.append(software);
        edits += withOption(file, place, "filter-deps", filters.join(','));
    }
    const Result<YamlFile> after = afterEdits(file, edits);
    if (!after || !std::ranges::all_of(entriesIn(*after), isDone))
        return failure(
            "bad-stack",
            "The entries share options through an alias. Change filter-deps in the text.",
            {file.name});
    return after;
}

/// The names of the nodes that some node reaches by an edge of one of these kinds.
QSet<QString> namesReachedBy(const QList<Edge::Kind>& kinds, const Graph& graph) {
    QSet<QString> names;
    for (const Node& node : graph.nodes) {
        for (const Edge& edge : node.edges) {
            if (kinds.contains(edge.kind))
                names.insert(graph.nodes[edge.to].name);
        }
    }
    return names;
}

QList<std::pair<QString, QString>> optionsForNewEntry(const YamlFile& file) {
    const QList<YamlNode>& entries = entriesIn(file);
    QList<std::pair<QString, QString>> options;
    if (const QStringList software = softwareLeftToHost(file); !software.isEmpty())
        options.append({"filter-deps", software.join(',')});
    for (const QString& name : entries.size() > 1 ? optionsSharedBy(entries) : QStringList()) {
        const YamlNode& value = optionsIn(entries.first())[name];
        const QChar separator = name == u"extra-source-urls" ? '|' : ',';
        if (!RevisionOption::isRevisionOption(name))
            options.append({name, value.isNull() ? "true" : value.texts().join(separator)});
    }
    return options;
}

} // namespace

const YamlNode& optionsIn(const YamlNode& entry) {
    static const YamlNode none;
    return entry.keys.isEmpty() ? none : entry.items.first()["options"];
}

QStringList optionsSharedBy(const QList<YamlNode>& entries) {
    const YamlNode& first = optionsIn(entries.first());
    return filtered(mapped(first.keys, &YamlNode::text), [&](const QString& name) {
        return std::ranges::all_of(entries, [&](const YamlNode& entry) {
            return optionsIn(entry).indexOf(name) >= 0 &&
                   optionsIn(entry)[name].texts() == first[name].texts();
        });
    });
}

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

QStringList softwareLeftToHost(const YamlFile& file) {
    QStringList software = filtered(filtersOfEntry(entriesIn(file).value(0)), coversEveryVersion);
    software.removeDuplicates();
    for (const YamlNode& entry : entriesIn(file)) {
        const QStringList filters = filtersOfEntry(entry);
        software.removeIf([&](const QString& name) { return !filters.contains(name); });
    }
    return software;
}

QMap<QString, Location> filtersIn(const YamlFile& file) {
    QMap<QString, Location> places;
    for (const YamlNode& entry : entriesIn(file)) {
        for (const QString& software : filtersOfEntry(entry)) {
            if (coversEveryVersion(software) && !places.contains(software))
                places.insert(software, file.locate(optionsIn(entry)["filter-deps"]));
        }
    }
    return places;
}

Result<TextEdits> leaveToHost(const RecipeFile& stack, const QString& software,
                              EasyconfigLoader& loader) {
    const YamlFile before = CAIRN_TRY(parseEditable(stack, loader));
    const Easystack contents = readEasystack(stack, loader);
    const Graph graph = Closure::of(mapped(contents.roots(), &StackRoot::file), loader).graph;
    if (namesReachedBy({Edge::Kind::Toolchain}, graph).contains(software))
        return failure("bad-value", compose("%1 is a toolchain of this stack, and EasyBuild cannot "
                                            "leave a toolchain out. Choose another toolchain.",
                                            software));
    YamlFile file = before;
    for (const auto& [place, entry] :
         std::views::enumerate(contents.entries) | std::views::reverse) {
        if (entry.file && loader.load(*entry.file).identity.name == software)
            file = CAIRN_TRY(afterEdits(file, yaml::remove(file, file.root["easyconfigs"], place)));
    }
    if (entriesIn(file).isEmpty())
        return failure("bad-value", compose("No entry needs %1. To leave it to the host, remove "
                                            "it from the stack.",
                                            software));
    const YamlFile after = CAIRN_TRY(withFilter(file, software, true));
    return editsBetween(before.map.bytes(), after.map.bytes());
}

Result<TextEdits> takeBackFromHost(const RecipeFile& stack, const QString& software,
                                   const EasyconfigLoader& loader) {
    const YamlFile before = CAIRN_TRY(parseEditable(stack, loader));
    const YamlFile after = CAIRN_TRY(withFilter(before, software, false));
    return editsBetween(before.map.bytes(), after.map.bytes());
}

Result<TextEdits> addEntryTo(const RecipeFile& stack, const RecipeFile& recipe,
                             const EasyconfigLoader& loader) {
    const TextEdits edits = CAIRN_TRY(addToEasystack(stack, recipe, loader));
    const YamlFile before = CAIRN_TRY(parseEditable(stack, loader));
    const auto options = optionsForNewEntry(before);
    if (edits.isEmpty() || options.isEmpty())
        return edits;
    YamlFile file = CAIRN_TRY(afterEdits(before, edits));
    const qsizetype place = entriesIn(before).size();
    for (const auto& [name, value] : options)
        file = CAIRN_TRY(afterEdits(file, withOption(file, place, name, value)));
    return editsBetween(before.map.bytes(), file.map.bytes());
}

Problems filtersPassedOver(const YamlFile& file, const Graph& graph) {
    constexpr qsizetype mostWithFixes = 25;
    const QSet<QString> needed = namesReachedBy({Edge::Kind::Run, Edge::Kind::Build}, graph);
    const QStringList everywhere = softwareLeftToHost(file);
    const QMap<QString, Location> filters = filtersIn(file);
    Problems problems;
    for (const auto& [software, location] : filters.asKeyValueRange()) {
        if (!needed.contains(software) || everywhere.contains(software))
            continue;
        Problem& problem = problems.emplace_back(
            "partial-filter",
            compose("This entry takes %1 from the host. Another entry does not, so %1 is built "
                    "all the same.",
                    software),
            location, Severity::Warning);
        if (problems.size() > mostWithFixes)
            continue;
        if (const auto mended = withFilter(file, software, true))
            problem.fixes.append({compose("Use the host's %1 for every entry", software),
                                  editsBetween(file.map.bytes(), mended->map.bytes())});
    }
    return problems;
}

} // namespace cairn::easybuild
