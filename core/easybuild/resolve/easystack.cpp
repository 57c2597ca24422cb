#include "core/easybuild/resolve/easystack.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/resolve/entry_revisions.h"
#include "core/easybuild/site/settings.h"
#include "core/yaml/yaml_edit.h"
#include "core/yaml/yaml_section.h"

#include <QDir>
#include <QRegularExpression>

#include <ranges>

namespace cairn::easybuild {
namespace {

constexpr qsizetype mostEntries = 20'000;

/// Each costs a pass over the catalog, and more than a few are no slips of the hand.
constexpr qsizetype mostGuesses = 25;

QString withExtension(const QString& name) {
    return name.endsWith(u".eb") ? name : name + ".eb";
}

std::optional<QString> nearestFileName(const QString& name, const EasyconfigLoader& loader) {
    QStringList names;
    for (const QString& letter : {name.left(1).toLower(), name.left(1).toUpper()})
        names += mapped(loader.context().source->filesStartingWith(letter), &RecipeFile::name);
    return nearestWord(withExtension(name),
                       filtered(names, [](const QString& n) { return n.endsWith(u".eb"); }));
}

Problem missing(const QString& name, const std::optional<QString>& meant) {
    if (name.contains('/'))
        return {"missing-recipe", compose("This machine has no file %1.", withExtension(name))};
    return {"missing-recipe",
            compose("No repository has %1. %2", withExtension(name),
                    meant ? compose("Nearest: %1.", *meant) : "Add one that does.")};
}

Result<YamlFile> parseStack(const RecipeFile& stack, const EasyconfigLoader& loader) {
    return YamlFile::parse(stack.id(), CAIRN_TRY(loader.context().source->read(stack)));
}

class StackReader {
public:
    StackReader(const RecipeFile& stack, const YamlFile& file, const EasyconfigLoader& loader)
        : m_stack(stack), m_file(file), m_loader(loader) {}

    Easystack read() {
        const YamlNode& root = m_file.root;
        if (root["easyconfigs"].items.size() + root["software"].items.size() > mostEntries)
            return {{.problems = {{"too-large",
                                   compose("This is over the limit of %1 entries.", mostEntries),
                                   {m_stack.id()}}}}};
        if (root.indexOf("easyconfigs") >= 0)
            readList(root["easyconfigs"]);
        else if (root.indexOf("software") >= 0)
            readSoftware(root["software"]);
        else
            refuse(root.keys.value(0), "An easystack file has a list under the key easyconfigs.");
        if (m_contents.problems.isEmpty())
            checkKeys(root, {"easyconfigs", "software", "easybuild_version", "robot"},
                      Severity::Warning);
        if (const YamlNode& robot = root["robot"]; !robot.isNull() && !robot.toBool())
            m_contents.problems.append(
                {"unsupported-option",
                 "Cairn does not search the folders under robot. Add them as repositories.",
                 m_file.locate(robot), Severity::Warning});
        return m_contents;
    }

private:
    void refuse(const YamlNode& node, const QString& message) {
        m_contents.problems.append({"bad-stack", message, m_file.locate(node)});
    }

    void checkKeys(const YamlNode& node, const QStringList& known,
                   Severity severity = Severity::Error) {
        if (auto section = YamlSection::open(m_file, node, known); !section) {
            section.error().severity = severity;
            m_contents.problems.append(section.error());
        }
    }

    /// Notes the commit for a lock, or else reports that no repository has it.
    QList<Revision> findRevision(const RevisionOption& option, const YamlNode& node) {
        const RevisionSource& source = m_loader.context().source->revisions();
        const QList<Revision> found = option.find(source);
        if (found.isEmpty()) {
            m_contents.problems.append(option.missingProblem(source));
            m_contents.problems.last().location = m_file.locate(node);
        } else {
            m_contents.revisions[{option.project, option.name}] = found.first().commit;
        }
        return found;
    }

    /// Gives an entry its recipe from the commit or the pull requests that its options name.
    /// False if one of those cannot be read, which has then been reported.
    bool readRevisions(const YamlNode& options, StackEntry& entry) {
        bool areAllRead = true;
        for (const auto& [key, value] : std::views::zip(options.keys, options.items)) {
            if (!RevisionOption::isRevisionOption(key.text))
                continue;
            const auto named = RevisionOption::parse(key.text, value.texts().join(','));
            if (!named) {
                refuse(value.isNull() ? key : value, named.error().message);
                areAllRead = false;
                continue;
            }
            for (const RevisionOption& option : *named) {
                const QList<Revision> revisions = findRevision(option, value);
                if (option.isForEasyblocks())
                    continue;
                areAllRead = areAllRead && !revisions.isEmpty();
                takeRecipe(option, revisions, entry);
            }
        }
        return areAllRead;
    }

    void takeRecipe(const RevisionOption& option, const QList<Revision>& revisions,
                    StackEntry& entry) {
        for (const Revision& revision : revisions) {
            if (const auto file = option.recipeIn(revision, withExtension(entry.target),
                                                  *m_loader.context().source)) {
                entry.file = file;
                m_contents.revisions[{option.project, option.name}] = revision.commit;
                return;
            }
        }
    }

    void addEntry(const QString& target, const YamlNode& node, const YamlNode& options = {}) {
        StackEntry entry{target, m_file.locate(node), {}};
        // With a revision missing, a recipe of the same name from elsewhere must not stand in.
        if (!readRevisions(options, entry)) {
            entry.file.reset();
            m_contents.entries.append(entry);
            return;
        }
        const RecipeFile byPath = QDir::isAbsolutePath(target)
                                      ? RecipeFile::onDisk(withExtension(target))
                                      : m_stack.sibling(withExtension(target));
        const bool isPath = target.contains('/') && m_loader.context().source->contains(byPath);
        if (!entry.file)
            entry.file = isPath ? byPath : m_loader.find(withExtension(target));
        if (!entry.file) {
            const auto meant =
                ++m_guesses > mostGuesses ? std::nullopt : nearestFileName(target, m_loader);
            Problem problem = missing(target, meant);
            problem.location = entry.location;
            if (meant && node.text == target)
                problem.fixes.append({"Use " + *meant, {{node.span, yaml::scalar(*meant)}}});
            m_contents.problems.append(problem);
        }
        m_contents.entries.append(entry);
    }

    void readList(const YamlNode& list) {
        if (!list.isSequence() && !list.isNull())
            return refuse(list,
                          "easyconfigs must be a list. Start each entry with a dash and a space.");
        for (const YamlNode& item : list.items) {
            const YamlNode& name = item.keys.isEmpty() ? item : item.keys.first();
            if (!name.isScalar() || name.text.isEmpty()) {
                m_contents.entries.append({{}, m_file.locate(item), {}});
                refuse(item, "An entry must be the name of an easyconfig.");
                continue;
            }
            addEntry(name.text, name, item[name.text]["options"]);
            if (item.keys.size() > 1)
                refuse(item.keys[1],
                       compose("%1 stands beside %2, and not under it. Indent it further.",
                               item.keys[1].text, name.text));
            if (item.isMapping())
                readOptions(item.items.first());
        }
    }

    void readOptions(const YamlNode& settings) {
        checkKeys(settings, {"options"});
        const YamlNode& options = settings["options"];
        if (!options.isMapping() && !options.isNull())
            refuse(options, "options must hold names and values, such as robot: true.");
        for (const auto& [key, value] : std::views::zip(options.keys, options.items))
            readOption(key, value);
    }

    void readOption(const YamlNode& key, const YamlNode& node) {
        const QString& name = key.text;
        const QChar separator = name == u"extra-source-urls" ? '|' : ',';
        QString value = node.isNull() ? "True" : node.texts().join(separator);
        if (const auto flag = node.toBool())
            value = *flag ? "True" : "False";
        const auto report = [&](const QString& message, Severity severity = Severity::Error) {
            m_contents.problems.append(
                {"unsupported-option", message, m_file.locate(key), severity});
        };
        const SettingRow* row = SettingRow::named(name);
        const EbSettingSupport support = supportOf(name, value, siteOf(m_loader.context().host));
        if (name == u"from-pr" || name == u"from-commit")
            return; // They have chosen the entry's recipe.
        if (!row)
            report(compose("Cairn knows no option %1.%2", name,
                           didYouMean(name, SettingRow::names())));
        else if (support == EbSettingSupport::Refused)
            report(compose("Cairn cannot honour the option %1. %2 Remove it, or build this entry "
                           "with eb.",
                           name, row->why));
        else if (name == u"rebuild" || name == u"force")
            report(compose("%1 has no effect. Cairn replaces an install only when you ask it to "
                           "rebuild.",
                           name),
                   Severity::Warning);
        else if (row->isOfHost && name != u"filter-deps")
            report(compose("%1 cannot differ within one stack. Set it for the host.", name));
        else if (row->support != EbSettingSupport::Harmless)
            m_contents.options[m_contents.entries.size() - 1][name] = value;
    }

    void readSoftware(const YamlNode& software) {
        if (!software.isMapping() && !software.isNull())
            return refuse(software,
                          "software must hold the names of software, each with its toolchains.");
        for (const auto& [name, settings] : std::views::zip(software.keys, software.items)) {
            checkKeys(settings, {"toolchains"});
            const YamlNode& toolchains = settings["toolchains"];
            if (toolchains.keys.isEmpty())
                refuse(name, compose("%1 has no toolchains.", name.text));
            for (const auto& [toolchain, choice] :
                 std::views::zip(toolchains.keys, toolchains.items))
                readVersions(name.text, toolchain, choice);
        }
    }

    void readVersions(const QString& name, const YamlNode& toolchain, const YamlNode& choice) {
        checkKeys(choice, {"versions", "versionsuffix"});
        const YamlNode& versions = choice["versions"];
        const QString part = toolchain.text.toLower() == u"system" ? "" : '-' + toolchain.text;
        const auto add = [&](const YamlNode& version, const YamlNode& settings) {
            addEntry(name + '-' + version.text + part + settings["versionsuffix"].text + ".eb",
                     version);
        };
        if (versions.isNull())
            refuse(toolchain, compose("%1 has no versions for %2.", name, toolchain.text));
        else if (versions.isScalar())
            add(versions, choice);
        for (qsizetype i = 0; i < versions.items.size(); ++i) {
            if (versions.isMapping())
                checkKeys(versions.items[i], {"versionsuffix"});
            add(versions.isMapping() ? versions.keys[i] : versions.items[i],
                versions.items[i].isMapping() ? versions.items[i] : choice);
        }
    }

    const RecipeFile& m_stack;
    const YamlFile& m_file;
    const EasyconfigLoader& m_loader;
    Easystack m_contents;
    qsizetype m_guesses = 0;
};

} // namespace

Result<YamlFile> parseEditable(const RecipeFile& stack, const EasyconfigLoader& loader) {
    YamlFile file = CAIRN_TRY(parseStack(stack, loader));
    const YamlNode& list = file.root["easyconfigs"];
    if (file.root.indexOf("easyconfigs") < 0 || !(list.isSequence() || list.isNull()) || list.alias)
        return failure(
            "bad-stack",
            "Only a list under easyconfigs can be edited for you. Change this one in the text.",
            {stack.id()});
    return file;
}

Result<RecipeFile> findRecipe(const QString& name, const EasyconfigLoader& loader) {
    if (const auto file = loader.find(withExtension(name)))
        return *file;
    return std::unexpected(missing(name, nearestFileName(name, loader)));
}

Easystack readEasystack(const RecipeFile& stack, const EasyconfigLoader& loader) {
    const auto file = parseStack(stack, loader);
    return file ? StackReader(stack, *file, loader).read() : Easystack{{{}, {file.error()}}};
}

QList<StackRoot> Easystack::roots() const {
    QList<StackRoot> found;
    for (qsizetype i = 0; i < entries.size(); ++i) {
        if (entries[i].file)
            found.append({*entries[i].file, options.value(i)});
    }
    return found;
}

QList<EbSettings> optionsOfNodes(const QList<StackRoot>& roots, const Graph& graph) {
    QHash<QString, qsizetype> places;
    for (const qsizetype root : graph.roots)
        places.insert(graph.nodes[root].file.value_or(RecipeFile()).id(), root);
    QList<EbSettings> options(graph.nodes.size());
    QList<bool> reached(graph.nodes.size());
    for (const StackRoot& root : roots) {
        const qsizetype place = places.value(root.file.id(), -1);
        if (place < 0)
            continue;
        options[place].insert(root.options);
        for (QList<qsizetype> left{place}; !left.isEmpty();) {
            const qsizetype node = left.takeLast();
            if (reached[node])
                continue;
            reached[node] = true;
            options[node] = root.options;
            left += mapped(graph.nodes[node].edges, &Edge::to);
        }
    }
    return options;
}

Result<TextEdits> redirectEasystack(const RecipeFile& stack,
                                    const QHash<QString, RecipeFile>& moves,
                                    const EasyconfigLoader& loader) {
    TextEdits edits;
    for (const StackEntry& entry : readEasystack(stack, loader).entries) {
        const auto now = moves.find(entry.file.value_or(RecipeFile()).id());
        if (now != moves.end() && *now != entry.file)
            edits.append({entry.location.span, yaml::scalar(now->name())});
    }
    if (!edits.isEmpty())
        CAIRN_TRY(parseEditable(stack, loader));
    return edits;
}

Result<TextEdits> addToEasystack(const RecipeFile& stack, const RecipeFile& recipe,
                                 const EasyconfigLoader& loader) {
    const YamlFile file = CAIRN_TRY(parseEditable(stack, loader));
    if (findBy(readEasystack(stack, loader).entries, &StackEntry::file, recipe))
        return {};
    const bool byName = loader.find(recipe.name()) == recipe || !recipe.isOnDisk();
    return yaml::append(file, file.root["easyconfigs"],
                        yaml::scalar(byName ? recipe.name() : recipe.id()));
}

Result<TextEdits> removeFromEasystack(const RecipeFile& stack, qsizetype entry,
                                      const EasyconfigLoader& loader) {
    const YamlFile file = CAIRN_TRY(parseEditable(stack, loader));
    if (entry < 0 || entry >= file.root["easyconfigs"].items.size())
        return failure("bad-stack", "The stack has no such entry.", {stack.id()});
    return yaml::remove(file, file.root["easyconfigs"], entry);
}

} // namespace cairn::easybuild
