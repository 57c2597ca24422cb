#include "core/spack/config/scopes.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/spack/config/repositories.h"
#include "core/spack/config/settings_table.h"

#include <QDir>
#include <QRegularExpression>

#include <ranges>

namespace cairn::spack {
namespace {

/// Aliases let a small file stand for a huge tree, and each value of that tree is kept apart.
constexpr qsizetype mostValuesInScopes = 200'000;
constexpr qsizetype mostIncludes = 200;
constexpr qsizetype deepestInclude = 64;

qsizetype valuesIn(const YamlNode& node) {
    qsizetype count = 1;
    for (const YamlNode& item : node.items)
        count += valuesIn(item);
    return count;
}

/// True for the sections that only a stack has. Every other section may have a file in a folder.
bool isSectionOfStack(const QString& key) {
    return key == u"specs" || key == u"include_concrete" || key == u"concretization";
}

/// The scopes of an installation that has no include.yaml, as in Spack 1.0, highest first.
QStringList usualScopeFolders(const QString& ofInstallation) {
    const bool isLocalAllowed = !qEnvironmentVariableIsSet("SPACK_DISABLE_LOCAL_CONFIG");
    QStringList folders;
    if (isLocalAllowed)
        folders << qEnvironmentVariable("SPACK_USER_CONFIG_PATH", "~/.spack");
    if (!ofInstallation.isEmpty())
        folders << ofInstallation << ofInstallation + "/site";
    if (isLocalAllowed)
        folders << qEnvironmentVariable("SPACK_SYSTEM_CONFIG_PATH", "/etc/spack");
    folders.removeAll(QString());
    return folders;
}

/// Spack reads `shared_linking: TYPE` as a mapping, before it merges the scope.
ConfigNode withLongSharedLinking(ConfigNode scope) {
    const auto config = std::ranges::find(scope.items, QString("config"), &ConfigNode::key);
    if (config == scope.items.end())
        return scope;
    for (ConfigNode& setting : config->items) {
        if (setting.key != u"shared_linking" || !setting.isScalar())
            continue;
        ConfigNode type = setting;
        type.key = "type";
        setting.kind = ConfigNode::Kind::Mapping;
        setting.items = {type};
    }
    return scope;
}

/// Collects scopes from the highest to the lowest. A scope lies over those that it includes, and
/// an earlier include lies over a later one.
class ScopeReader {
public:
    ScopeReader(Scopes& scopes, const HostContext& host)
        : m_scopes(scopes), m_host(host), m_source(*host.loader().context().source) {}

    const QList<ConfigNode>& highestFirst() const { return m_found; }

    void addStack(const RecipeFile& stack) {
        const auto yaml = parseEnvironment(stack, m_host.loader().context());
        if (!yaml)
            return m_scopes.problems.append(yaml.error());
        m_environment = QFileInfo(diskPathOf(stack)).path();
        const ConfigNode body = checked(stack, *yaml, bodyOf(*yaml));
        m_scopes.stacks.prepend(body);
        m_isInStack = true;
        m_open = {stack.id()};
        for (const ConfigNode& folder : body["include_concrete"].items) {
            if (admitsInclude(folder))
                note(includeConcrete(folder));
        }
        addScope(body);
        m_open.clear();
        m_isInStack = false;
    }

    void addSite() {
        if (const QString file = m_host.loader().context().host.packagesFile; !file.isEmpty())
            return addPath(RecipeFile::onDisk(file));
        const QString root = qEnvironmentVariable("SPACK_ROOT");
        const QString own = root.isEmpty() ? root : root + "/etc/spack";
        if (!own.isEmpty() && QFileInfo::exists(own + "/include.yaml"))
            return addPath(RecipeFile::onDisk(own));
        for (const QString& folder : usualScopeFolders(own)) {
            if (const RecipeFile path = RecipeFile::onDisk(folder);
                !m_includesHaveEnded && isFolder(path))
                addPath(path);
        }
    }

private:
    void note(const Result<>& result) {
        if (!result)
            m_scopes.problems.append(result.error());
    }

    /// Counts an include. Past a limit, no further include is read, and one problem says why.
    bool admitsInclude(const ConfigNode& entry) {
        if (m_values > mostValuesInScopes)
            return false;
        if (++m_includes == mostIncludes + 1)
            note(failure("too-large",
                         compose("The settings may have %1 includes in all.", mostIncludes),
                         entry.location()));
        return m_includes <= mostIncludes;
    }

    ConfigNode checked(const RecipeFile& file, const YamlFile& yaml, const YamlNode& node) {
        const auto origin = std::make_shared<const ConfigFile>(file, yaml.map, m_environment);
        if (m_values > mostValuesInScopes)
            return ConfigNode::of({}, origin);
        m_values += valuesIn(node);
        if (m_values <= mostValuesInScopes)
            return checkedScope(ConfigNode::of(node, origin), m_scopes.problems);
        note(failure("too-large",
                     compose("The settings may have %1 values in all.", mostValuesInScopes),
                     {file.id()}));
        return ConfigNode::of({}, origin);
    }

    QList<RecipeFile> sectionFilesIn(const RecipeFile& folder) const {
        QList<RecipeFile> files;
        for (const QString& section : SettingPath().knownKeys()) {
            const RecipeFile file = fileBelow(folder, section + ".yaml");
            if (!isSectionOfStack(section) && m_source.contains(file))
                files.append(file);
        }
        return files;
    }

    bool isFolder(const RecipeFile& path) const {
        return path.isOnDisk() ? QFileInfo(path.id()).isDir() : !sectionFilesIn(path).isEmpty();
    }

    Result<ConfigNode> readSections(const RecipeFile& file) {
        const YamlFile yaml = CAIRN_TRY(YamlFile::parse(file.id(), CAIRN_TRY(m_source.read(file))));
        const YamlNode& top = bodyOf(yaml).isMapping() ? bodyOf(yaml) : yaml.root;
        if (!top.isMapping() && !top.isNull())
            return failure("bad-setting",
                           "Spack's settings start with a section, such as packages:.",
                           yaml.locate(top));
        const ConfigNode sections = checked(file, yaml, top);
        for (const ConfigNode& section : sections.items) {
            if (isSectionOfStack(section.key))
                m_scopes.problems.append(
                    {"unused-setting",
                     compose("%1 has no effect here. Only the stack's own file may have it.",
                             section.key),
                     section.keyLocation(), Severity::Warning});
        }
        return sections;
    }

    /// A scope that has been read already lies higher, so a second reading would add nothing.
    void addPath(const RecipeFile& path) {
        if (m_seen.contains(path.id()))
            return;
        m_seen.insert(path.id());
        const bool isOfFiles = isFolder(path);
        ConfigNode scope{.kind = ConfigNode::Kind::Mapping};
        const QList<RecipeFile> files = isOfFiles ? sectionFilesIn(path) : QList{path};
        for (const RecipeFile& file : files) {
            const Result<ConfigNode> sections = readSections(file);
            if (!sections)
                m_scopes.problems.append(sections.error());
            else if (sections->isMapping())
                scope = overlaid(scope, *sections);
        }
        m_open.append(path.id());
        // Before Spack 1.0, a folder's `linux` lay over it. Since then, an include names it.
        if (const RecipeFile platform = fileBelow(path, "linux");
            isOfFiles && scope["include"].isNull() && isFolder(platform))
            addPath(platform);
        addScope(scope);
        m_open.removeLast();
    }

    /// After `include::`, no scope includes anything but the scope that says so.
    void addScope(const ConfigNode& scope) {
        m_found.append(scope);
        const ConfigNode& includes = scope["include"];
        const bool isLast =
            !m_includesHaveEnded && includes.merging == ConfigNode::Merging::Replace;
        m_includesHaveEnded = m_includesHaveEnded || isLast;
        for (const ConfigNode& entry : includes.items) {
            if ((isLast || !m_includesHaveEnded) && admitsInclude(entry))
                note(include(entry));
        }
    }

    Result<> include(const ConfigNode& entry) {
        if (!CAIRN_TRY(m_host.applies(entry)))
            return {};
        if (entry["git"].isScalar())
            return includeRepository(entry);
        ConfigNode path = entry.isMapping() ? entry["path"] : entry;
        if (!path.isScalar())
            return failure("bad-setting", "An include needs path, or git and paths.",
                           entry.location());
        if (const QString name = entry["path_override_env_var"].text; !name.isEmpty())
            path.text = qEnvironmentVariable(name.toUtf8(), path.text);
        if (const QString address = m_host.expanded(path); isRemoteUrl(address))
            return includeUrl(address, entry);
        const Result<RecipeFile> file = m_host.fileIn(path);
        if (!file && entry["optional"].toBool() == true)
            return {};
        return includePath(CAIRN_TRY(file), entry);
    }

    Result<> includePath(const RecipeFile& path, const ConfigNode& entry) {
        if (!m_source.contains(path) && !isFolder(path)) {
            if (entry["optional"].toBool() == true)
                return {};
            return failure("unreadable-file", compose("There is no %1 to include.", path.id()),
                           entry.location());
        }
        if (path.name() == u"spack.lock")
            return includeLock(path, entry);
        if (m_open.contains(path.id()))
            return failure("cycle", compose("%1 includes itself by way of this.", path.id()),
                           entry.location());
        if (m_open.size() > deepestInclude)
            return failure("too-large", compose("Includes may be nested %1 deep.", deepestInclude),
                           entry.location());
        addPath(path);
        return {};
    }

    Result<> includeLock(const RecipeFile& lock, const ConfigNode& entry) {
        if (!m_isInStack || m_open.size() > 1)
            return std::unexpected(Problem{"unused-setting",
                                           "Only the stack's own file can include a spack.lock.",
                                           entry.location(), Severity::Warning});
        if (!findBy(m_scopes.locks, &IncludedLock::file, lock))
            m_scopes.locks.append({lock, entry.location()});
        return {};
    }

    Result<> includeConcrete(const ConfigNode& entry) {
        const RecipeFile path = CAIRN_TRY(m_host.fileIn(entry));
        return includePath(path.name() == u"spack.lock" ? path : fileBelow(path, "spack.lock"),
                           entry);
    }

    Result<> includeUrl(const QString& url, const ConfigNode& entry) {
        static const QRegularExpression checksum(R"(^[0-9a-f]{64}\z)");
        static const QRegularExpression fetchable("^(https?|ftp)://");
        if (!url.contains(fetchable))
            return failure("bad-setting", "An included URL starts with http, https, ftp or file.",
                           entry.location());
        const IncludeFetch remote{url, entry["sha256"].text.toLower()};
        if (!remote.sha256.contains(checksum))
            return failure("bad-setting",
                           "An included URL goes under path:, with the file's checksum as sha256:.",
                           entry.location());
        m_scopes.remotes.append(remote);
        const RecipeFile copy = RecipeFile::onDisk(keptCopyOf(remote));
        if (!m_source.contains(copy))
            return std::unexpected(notFetched(remote, entry));
        return includePath(copy, entry);
    }

    Result<> includeRepository(const ConfigNode& entry) {
        const IncludeFetch remote = repositoryIn(entry, m_host);
        if (remote.revision.isEmpty() || entry["paths"].items.isEmpty())
            return failure("bad-setting",
                           "An include from git needs paths, and a branch, a tag or a commit.",
                           entry.location());
        m_scopes.remotes.append(remote);
        const RecipeFile checkout = RecipeFile::onDisk(keptCopyOf(remote));
        if (!isFolder(checkout))
            return std::unexpected(notFetched(remote, entry));
        for (const ConfigNode& path : entry["paths"].items) {
            if (admitsInclude(path))
                note(includePath(fileBelow(checkout, m_host.expanded(path)), entry));
        }
        return {};
    }

    Scopes& m_scopes;
    const HostContext& m_host;
    const RecipeSource& m_source;
    QList<ConfigNode> m_found;
    QSet<QString> m_seen;
    QStringList m_open; ///< The scopes whose includes are being read, the outermost first.
    QString m_environment;
    qsizetype m_values = 0;
    qsizetype m_includes = 0;
    bool m_isInStack = false;
    bool m_includesHaveEnded = false;
};

} // namespace

Scopes Scopes::of(const QList<RecipeFile>& stackFiles, const HostContext& host) {
    static const ConfigNode defaults =
        ConfigNode::of(YamlFile::table("spack/defaults.yaml")["scope"], nullptr);
    Scopes scopes{.merged = defaults};
    ScopeReader reader(scopes, host);
    for (const RecipeFile& stack : stackFiles | std::views::reverse)
        reader.addStack(stack);
    reader.addSite();
    for (ConfigNode scope : reader.highestFirst() | std::views::reverse) {
        scope.items.removeIf([](const ConfigNode& section) {
            return section.key == u"include" || isSectionOfStack(section.key);
        });
        scope.merging = ConfigNode::Merging::Usual;
        scopes.merged =
            overlaid(scopes.merged, withReposByName(withLongSharedLinking(scope), host));
    }
    return scopes;
}

const YamlNode& bodyOf(const YamlFile& environment) {
    return environment.root[environment.root.indexOf("env") >= 0 ? "env" : "spack"];
}

Result<YamlFile> parseEnvironment(const RecipeFile& stack, const Context& context) {
    const YamlFile file =
        CAIRN_TRY(YamlFile::parse(stack.id(), CAIRN_TRY(context.source->read(stack))));
    if (!bodyOf(file).isMapping())
        return failure("bad-setting", "A spack.yaml has its settings under spack:.",
                       file.locate(file.root));
    if (const YamlNode& specs = bodyOf(file)["specs"]; !specs.isSequence() && !specs.isNull())
        return failure("bad-setting", "specs: takes a list.", file.locate(specs));
    return file;
}

} // namespace cairn::spack
