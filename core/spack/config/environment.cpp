#include "core/spack/config/environment.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/repositories.h"
#include "core/spack/config/spec_lists.h"
#include "core/yaml/yaml_edit.h"

#include <ranges>

namespace cairn::spack {
namespace {

using Group = Environment::Group;

constexpr QLatin1StringView defaultGroup("default");
constexpr qsizetype mostGroups = 100;

Environment::Unify unifyIn(const ConfigNode& settings, const QList<ConfigNode>& stacks) {
    const ConfigNode& unify = settings["concretizer"]["unify"];
    if (unify.text == u"when_possible")
        return Environment::Unify::WhenPossible;
    const bool isApart = std::ranges::any_of(stacks, [](const ConfigNode& stack) {
        return stack["concretization"].text == u"separately";
    });
    return unify.toBool() == false || isApart ? Environment::Unify::Never
                                              : Environment::Unify::Always;
}

SpecText specTextOf(const ConfigNode& item) {
    return {item.origin->file, item.location(), item.text.toUtf8(),
            item.isScalar() && !item.isAlias && !item.text.startsWith('$')};
}

class EnvironmentReader {
public:
    EnvironmentReader(const QList<RecipeFile>& targets, PackageLoader& loader)
        : m_loader(loader),
          m_host(loader),
          m_scopes(Scopes::of(filtered(targets, isEnvironmentFile), m_host)),
          m_environment{.includedLocks = m_scopes.locks,
                        .site = Site::of(m_scopes.merged, m_host),
                        .unify = unifyIn(m_scopes.merged, m_scopes.stacks),
                        .remotes = m_scopes.remotes,
                        .problems = m_scopes.problems} {}

    Environment read(const QList<RecipeFile>& targets) {
        note(useRepositories(m_scopes.merged["repos"], m_host, m_environment.remotes));
        note(m_environment.site.problems);
        m_groups = {{defaultGroup, {}, {}, m_environment.site, m_environment.unify}};
        if (!m_scopes.stacks.isEmpty())
            m_lists.emplace(m_scopes.merged["definitions"], m_host, m_environment.problems);
        for (const RecipeFile& target : targets)
            readTarget(target);
        keepDemoApart();
        for (Group& group : m_groups) {
            addRequirements(group);
            addDeveloped(group);
        }
        note(orderGroups());
        for (const PackageRepo& repo : m_loader.repos()) {
            if (repo.problem)
                m_environment.problems.append(*repo.problem);
        }
        return m_environment;
    }

private:
    /// Groups share most of their settings, and so most of their problems.
    void note(const Problems& problems) {
        for (const Problem& problem : problems) {
            if (!m_environment.problems.contains(problem))
                m_environment.problems.append(problem);
        }
    }

    void note(const Result<>& result) {
        if (!result)
            note(Problems{result.error()});
    }

    /// No item after this one is read, so that the limit is named only once.
    std::unexpected<Problem> overLimit(qsizetype limit, const char* things, const Location& place) {
        m_isOverLimit = true;
        return failure("too-large", compose("A stack may have %1 %2.", limit, things), place);
    }

    void readTarget(const RecipeFile& target) {
        if (!isEnvironmentFile(target))
            return note(
                readTyped(target.isSpec ? target : RecipeFile::typed(m_loader.nameIn(target))));
        const auto fileOf = [](const ConfigNode& stack) { return stack.origin->file; };
        if (const ConfigNode* stack = findBy(m_scopes.stacks, fileOf, target)) {
            for (const ConfigNode& item : (*stack)["specs"].items)
                note(readItem(item));
        }
    }

    Result<> readTyped(const RecipeFile& file) {
        const TextMap map(CAIRN_TRY(m_loader.context().source->read(file)));
        const auto spec = Spec::parse(map.bytes());
        if (!spec)
            return failure(spec.error().code, spec.error().message,
                           map.locate(file.id(), spec.error().location.span));
        const Location whole = map.locate(file.id(), {0, map.bytes().size()});
        return addRoot(*spec, {file, whole, map.bytes(), true}, m_groups.first());
    }

    Result<> addRoot(const Spec& written, const SpecText& source, Group& group) {
        if (m_environment.request.size() == SpecLists::limit)
            return overLimit(SpecLists::limit, "specs", source.location);
        const Result<Spec> spec = m_environment.site.toolchains.expand(written);
        if (!spec)
            return failure(spec.error().code, spec.error().message, source.location);
        group.request.append({std::make_shared<Spec>(*spec), RequestedSpec::Kind::Root, source});
        m_environment.request.append(group.request.last());
        return {};
    }

    Result<> readItem(const ConfigNode& item) {
        if (m_isOverLimit)
            return {};
        const QString name = item["group"].isScalar() ? item["group"].text : defaultGroup;
        if (name != defaultGroup)
            CAIRN_TRY(addGroup(item));
        else if (!item["needs"].isNull() || !item["override"].isNull())
            return failure("bad-setting", "Only a group with a name can have needs or override.",
                           item.location());
        Group& group = name == defaultGroup ? m_groups.first() : m_groups.last();
        if (!item.isMapping() || !item["matrix"].isNull())
            return readEntry(item, group);
        for (const ConfigNode& inner : item["specs"].items)
            note(readEntry(inner, group));
        return {};
    }

    Result<> addGroup(const ConfigNode& item) {
        const ConfigNode& name = item["group"];
        if (m_groups.size() > mostGroups)
            return overLimit(mostGroups, "groups", name.location());
        if (findBy(m_groups, &Group::name, name.text))
            return failure("bad-setting", compose("There is a group %1 already.", name.text),
                           name.location());
        Group group{name.text,          item["needs"].texts(), {},
                    m_environment.site, m_environment.unify,   item["explicit"].toBool() != false,
                    name.location(),    item["override"]};
        if (group.overrides.isMapping()) {
            group.overrides.merging = ConfigNode::Merging::Usual;
            const ConfigNode merged = overlaid(m_scopes.merged, group.overrides);
            group.site = Site::of(merged, m_host);
            group.unify = unifyIn(merged, m_scopes.stacks);
            note(group.site.problems);
            noteInstallSettingsOf(group);
        }
        for (const char* section : {"repos", "include", "definitions", "specs"}) {
            if (const ConfigNode& unused = group.overrides[section]; !unused.isNull())
                note(failure("unused-setting", compose("A group cannot override %1.", section),
                             unused.keyLocation()));
        }
        m_needs[group.name] = item["needs"].items;
        m_groups.append(group);
        return {};
    }

    /// An override holds only while its group is solved, and all groups have the same stores.
    void noteInstallSettingsOf(const Group& group) {
        const QList<InstallerSetting>& ofStack = m_environment.site.needsSpack;
        QList<InstallerSetting> unused =
            filtered(group.site.needsSpack, [&](const InstallerSetting& one) {
                return !findBy(ofStack, &InstallerSetting::location, one.location);
            });
        for (const char* section : {"mirrors", "upstreams"}) {
            if (const ConfigNode& stores = group.overrides[section]; !stores.isNull())
                unused.append({section, stores.keyLocation()});
        }
        for (const InstallerSetting& one : std::as_const(unused))
            note(Problems{{"unused-setting",
                           compose("%1 has no effect in an override. Give it for the whole stack.",
                                   one.setting),
                           one.location, Severity::Warning}});
    }

    Result<> readEntry(const ConfigNode& item, Group& group) {
        if (m_isOverLimit)
            return {};
        if (m_environment.entries.size() == SpecLists::limit)
            return overLimit(SpecLists::limit, "specs", item.location());
        const SpecText source = specTextOf(item);
        const QString title = item["group"].isScalar() ? item["group"].text : "matrix";
        StackEntry& entry = m_environment.entries.emplace_back(item.isScalar() ? item.text : title,
                                                               source.location);
        for (const Spec& spec : CAIRN_TRY(m_lists->expand(item))) {
            CAIRN_TRY(addRoot(spec, source, group));
            if (source.editable)
                entry.file = m_loader.fileOf(spec.name);
        }
        return {};
    }

    /// The demo builds in seconds with no network. Spack's own repository would have it build CMake
    /// and make first, so that repository is left out while every root is one of the demo's.
    void keepDemoApart() {
        const QList<PackageRepo> repos = m_loader.repos();
        const PackageRepo* demo = findBy(repos, &PackageRepo::nameSpace, u"cairn_demo");
        const PackageRepo* builtin = findBy(repos, &PackageRepo::nameSpace, u"builtin");
        const Request& request = m_environment.request;
        if (!demo || !builtin || request.isEmpty())
            return;
        const auto isOfDemo = [&](const RequestedSpec& requested) {
            return std::ranges::all_of(requested.spec->nodes(), [&](const Spec* node) {
                return demo->folders.contains(node->name) && !builtin->folders.contains(node->name);
            });
        };
        const auto isKept = [](const PackageRepo& repo) { return repo.nameSpace != u"builtin"; };
        if (std::ranges::all_of(request, isOfDemo))
            m_loader.useRepos(filtered(repos, isKept),
                              m_loader.context().source->withoutRepository(builtin->root.root));
    }

    /// Groups that have the same line share its spec.
    void addWherever(const Spec& spec, const SpecText& source, Group& group) {
        const auto isSame = [&](const RequestedSpec& known) {
            return known.kind == RequestedSpec::Kind::Wherever &&
                   known.source.location == source.location &&
                   known.spec->toText() == spec.toText();
        };
        const RequestedSpec* known = findBy(m_environment.request, isSame, true);
        if (!known)
            known = &m_environment.request.emplace_back(std::make_shared<Spec>(spec),
                                                        RequestedSpec::Kind::Wherever, source);
        group.request.append(*known);
    }

    /// A plain `require:` in the stack is where the form keeps what the user has chosen for a
    /// dependency. So it becomes part of the request, unless a higher scope has replaced it.
    void addRequirements(Group& group) {
        for (const ConfigNode& stack : std::as_const(m_scopes.stacks)) {
            for (const ConfigNode& entry : stack["packages"].items) {
                const ConfigNode required = group.site.settings["packages"][entry.key]["require"];
                if (!required.isScalar() || required.location() != entry["require"].location() ||
                    required.text != entry["require"].text || !m_loader.has(entry.key))
                    continue;
                const Result<SharedSpec> parsed = group.site.toolchains.specIn(required);
                if (!parsed || !((*parsed)->name.isEmpty() || (*parsed)->name == entry.key))
                    continue;
                Spec spec = **parsed;
                spec.name = entry.key;
                addWherever(spec, specTextOf(required), group);
                group.site.packages[entry.key].required.emplace();
                if (group.name == defaultGroup)
                    m_environment.site.packages[entry.key].required.emplace();
            }
        }
    }

    /// As in Spack, `develop:` counts only for a stack.
    void addDeveloped(Group& group) {
        if (m_scopes.stacks.isEmpty())
            return;
        const ConfigNode section = group.site.settings["develop"];
        for (const ConfigNode& entry : section.items)
            note(addDeveloped(entry, group));
    }

    Result<> addDeveloped(const ConfigNode& entry, Group& group) {
        if (!entry["spec"].isScalar())
            return failure("bad-setting", "A package to develop needs a spec.",
                           entry.keyLocation());
        Spec spec = *CAIRN_TRY(group.site.toolchains.specIn(entry["spec"]));
        if (spec.name.isEmpty())
            spec.name = entry.key;
        const QString folder = entry["path"].isScalar()
                                   ? diskPathOf(CAIRN_TRY(m_host.fileIn(entry["path"])))
                                   : absolutePath(entry.key, entry.origin->environment);
        spec.settings.append(Setting{"dev_path", {folder}, Setting::Kind::Source});
        SpecText source = specTextOf(entry["spec"]);
        source.editable = false;
        addWherever(spec, source, group);
        return {};
    }

    /// Keeps the order of the file wherever `needs` allows it.
    Result<> orderGroups() {
        const QStringList names = mapped(m_groups, &Group::name);
        for (Group& group : m_groups) {
            for (const ConfigNode& need : m_needs.value(group.name)) {
                if (names.contains(need.text))
                    continue;
                group.needs.removeAll(need.text);
                note(failure(
                    "bad-setting",
                    compose("There is no group %1.%2", need.text, didYouMean(need.text, names)),
                    need.location()));
            }
        }
        QList<Group>& ordered = m_environment.groups;
        const auto isReady = [&](const Group& group) {
            return std::ranges::all_of(group.needs, [&](const QString& need) {
                return findBy(ordered, &Group::name, need) != nullptr;
            });
        };
        while (!m_groups.isEmpty()) {
            const Group* next = findBy(m_groups, isReady, true);
            if (!next)
                return failure("cycle",
                               compose("The needs of these groups form a cycle: %1.",
                                       mapped(m_groups, &Group::name).join(", ")),
                               m_groups.first().location);
            ordered.append(m_groups.takeAt(next - m_groups.constData()));
        }
        return {};
    }

    PackageLoader& m_loader;
    const HostContext m_host;
    const Scopes m_scopes;
    Environment m_environment;
    std::optional<SpecLists> m_lists;
    QList<Group> m_groups; ///< In the order of the file, after the default group.
    QHash<QString, QList<ConfigNode>> m_needs;
    bool m_isOverLimit = false;
};

/// Removes the item with this span from a list of specs, or from a group in that list.
TextEdits removalFromSpecs(const YamlFile& file, const YamlNode& specs, Span span) {
    for (const auto& [index, item] : std::views::enumerate(specs.items)) {
        if (item.span == span)
            return yaml::remove(file, specs, index);
        if (const TextEdits edits = removalFromSpecs(file, item["specs"], span); !edits.isEmpty())
            return edits;
    }
    return {};
}

} // namespace

bool isEnvironmentFile(const RecipeFile& file) {
    const QString name = file.name();
    return !file.isSpec && (name.endsWith(u".yaml", Qt::CaseInsensitive) ||
                            name.endsWith(u".yml", Qt::CaseInsensitive));
}

bool isPackageFile(const RecipeFile& file) {
    return !file.isSpec && file.name() == u"package.py";
}

Environment Environment::of(const QList<RecipeFile>& targets, PackageLoader& loader) {
    return EnvironmentReader(targets, loader).read(targets);
}

Result<TextEdits> removalOfEntry(const RecipeFile& stack, qsizetype entry, PackageLoader& loader) {
    const YamlFile file = CAIRN_TRY(parseEnvironment(stack, loader.context()));
    const QList<StackEntry> entries = Environment::of({stack}, loader).entries;
    if (entry >= entries.size())
        return TextEdits();
    return removalFromSpecs(file, bodyOf(file)["specs"], entries[entry].location.span);
}

} // namespace cairn::spack
