#include "core/spack/config/site.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <QDir>

#include <ranges>

namespace cairn::spack {
namespace {

Result<SharedSpec> sharedSpecIn(const YamlFile& file, const YamlNode& node) {
    return std::make_shared<const Spec>(CAIRN_TRY(specIn(file, node)));
}

QList<YamlNode> itemsOf(const YamlNode& node) {
    return node.isSequence() || node.isNull() ? node.items : QList{node};
}

/// An item of `require`, `prefer` or `conflict`.
Result<Requirement> requirementIn(const YamlFile& file, const YamlNode& item) {
    Requirement requirement{{file.locate(item)}, {}, item["message"].text};
    requirement.fromSiteConfig = true;
    if (item["when"].isScalar())
        requirement.when = {CAIRN_TRY(sharedSpecIn(file, item["when"]))};
    if (!item["any_of"].isNull())
        requirement.policy = Requirement::Policy::AnyOf;
    const QList<YamlNode> specs =
        item.isMapping() ? itemsOf(item["spec"]) + itemsOf(item["one_of"]) + itemsOf(item["any_of"])
                         : QList{item};
    for (const YamlNode& spec : specs)
        requirement.specs.append(CAIRN_TRY(sharedSpecIn(file, spec)));
    if (specs.isEmpty())
        return failure("bad-setting", "This needs spec, one_of or any_of.", file.locate(item));
    return requirement;
}

QJsonValue jsonOf(const YamlNode& node) {
    if (!node.isMapping())
        return node.isSequence() ? QJsonValue(jsonArray(node.items, jsonOf)) : node.text;
    QJsonObject object;
    for (const auto& [key, value] : std::views::zip(node.keys, node.items))
        object[key.text] = jsonOf(value);
    return object;
}

/// Returns the mirrors that hold sources and that curl can reach.
QStringList mirrorsIn(const YamlFile& file, const YamlNode& mirrors) {
    QStringList places;
    for (const YamlNode& mirror : mirrors.items) {
        const YamlNode& fetch = mirror["fetch"].isNull() ? mirror : mirror["fetch"];
        const QString url = (fetch.isMapping() ? fetch["url"] : fetch).text;
        if (url.isEmpty() || mirror["source"].toBool() == false)
            continue;
        if (url.startsWith(u"http") || url.startsWith(u"ftp"))
            places.append(url);
        else if (const QString path = QString(url).remove("file://"); !path.contains(u"://"))
            places.append(absolutePath(path, QFileInfo(file.name).path()));
    }
    return places;
}

Result<External> externalIn(const YamlFile& file, const YamlNode& item) {
    if (!item["spec"].isScalar())
        return failure("bad-setting", "An external needs a spec.", file.locate(item));
    const Spec spec = CAIRN_TRY(specIn(file, item["spec"]));
    if (!spec.versions.single())
        return failure("bad-setting", "An external needs one version, as in zlib@1.3.1.",
                       file.locate(item["spec"]));
    return External{spec, item["prefix"].text, file.locate(item["spec"]), item["modules"].texts(),
                    jsonOf(item["extra_attributes"]).toObject()};
}

Result<Versions> versionsIn(const YamlFile& file, const YamlNode& item) {
    if (const auto versions = Versions::parse(item.text))
        return *versions;
    return failure("bad-setting", "This is not a version or a range.", file.locate(item));
}

/// Reads one entry of `packages:` on top of the settings from lower scopes.
class EntryReader {
public:
    EntryReader(const YamlFile& file, PackageSettings& settings, Problems& problems)
        : m_file(file), m_settings(settings), m_problems(problems) {}

    void read(const YamlNode& key, const YamlNode& value) {
        m_replaces = key.text.endsWith(':') || value.isScalar();
        const QString name = key.text.section(':', 0, 0);
        static const QStringList known{"externals", "buildable",   "require",           "prefer",
                                       "conflict",  "version",     "variants",          "providers",
                                       "target",    "permissions", "package_attributes"};
        if (name == u"externals")
            putFirst(m_settings.externals, each(value, externalIn));
        else if (name == u"version")
            putFirst(m_settings.versions, each(value, versionsIn));
        else if (name == u"target")
            putFirst(m_settings.targets, value.texts());
        else if (name == u"require" || name == u"prefer" || name == u"conflict")
            readRules(name, each(value, requirementIn));
        else if (name == u"buildable")
            std::tie(m_settings.buildable, m_settings.buildableAt) =
                std::pair(value.toBool(), m_file.locate(key));
        else if (name == u"variants")
            readVariants(value);
        else if (name == u"providers")
            readProviders(value);
        else if (name == u"permissions")
            readPermissions(value);
        else if (name == u"compiler")
            warn(key, "Since Spack 1.0, compiler: has no effect. Use prefer: ['%gcc'] instead.");
        else if (!known.contains(name))
            warn(key, compose("Spack has no setting %1 for a package.%2", name,
                              didYouMean(name, known)));
    }

private:
    void warn(const YamlNode& at, const QString& message) {
        m_problems.append({"unused-setting", message, m_file.locate(at), Severity::Warning});
    }

    template <typename Item>
    QList<Item> each(const YamlNode& list,
                     Result<Item> (*parse)(const YamlFile&, const YamlNode&)) {
        QList<Item> items;
        for (const YamlNode& node : itemsOf(list)) {
            if (const Result<Item> item = parse(m_file, node))
                items.append(*item);
            else
                m_problems.append(item.error());
        }
        return items;
    }

    template <typename Item>
    void putFirst(QList<Item>& list, const QList<Item>& items) const {
        list = m_replaces ? items : items + list;
    }

    void readRules(const QString& kind, QList<Requirement> rules) {
        if (kind == u"require") {
            m_settings.required = m_settings.required.value_or(QList<Requirement>());
            putFirst(*m_settings.required, rules);
        } else if (kind == u"prefer") {
            for (Requirement& rule : rules)
                rule.policy = Requirement::Policy::Preferably;
            putFirst(m_settings.preferred, rules);
        } else {
            putFirst(m_settings.conflicts, mapped(rules, [](const Requirement& rule) {
                         return Conflict{rule, rule.specs.first(), rule.message};
                     }));
        }
    }

    void readVariants(const YamlNode& value) {
        QList<Setting> variants;
        for (const Spec& spec : each(value, specIn))
            variants += spec.settings;
        putFirst(m_settings.variants, variants);
    }

    /// A slip here would open licensed software to everybody, so each one is an error.
    void readPermissions(const YamlNode& value) {
        const auto refuse = [&](const YamlNode& at, const QString& message) {
            m_problems.append({"bad-setting", message, m_file.locate(at)});
        };
        if (!value.isMapping() && !value.isNull())
            return refuse(value, "permissions takes the keys read, write and group.");
        Access& access = m_settings.permissions;
        if (m_replaces)
            access = {};
        for (const auto& [key, item] : std::views::zip(value.keys, value.items)) {
            const QString name = key.text.section(':', 0, 0);
            if (name == u"group")
                access.group = item.text;
            else if (name != u"read" && name != u"write")
                refuse(key, compose("permissions has no key %1.%2", name,
                                    didYouMean(name, {"read", "write", "group"})));
            else if (!QStringList{"user", "group", "world"}.contains(item.text))
                refuse(item, compose("%1 has to be user, group or world.", name));
            else
                (name == u"read" ? access.read : access.write) = item.text;
        }
    }

    void readProviders(const YamlNode& value) {
        if (m_replaces)
            m_settings.providers.clear();
        for (const auto& [key, names] : std::views::zip(value.keys, value.items)) {
            m_replaces = key.text.endsWith(':');
            putFirst(m_settings.providers[key.text.section(':', 0, 0)],
                     mapped(each(names, specIn), &Spec::name));
        }
    }

    const YamlFile& m_file;
    PackageSettings& m_settings;
    Problems& m_problems;
    bool m_replaces = false;
};

Site defaults() {
    const YamlFile file = YamlFile::parse("defaults", resource("spack/defaults.yaml")).value();
    Site site;
    site.apply(file, file.root);
    const YamlNode& providers = file.root["providers"];
    for (const auto& [name, packages] : std::views::zip(providers.keys, providers.items))
        site.packages["all"].providers[name.text] = packages.texts();
    for (const QString& name : file.root["unbuildable"].texts())
        site.packages[name].buildable = false;
    for (const QString& name : file.root["twice"].texts())
        site.copies[name] = 2;
    return site;
}

/// Returns the folders of Spack's system, site, user and installation scopes, lowest precedence
/// first.
QStringList scopeFolders() {
    const QString spack = qEnvironmentVariable("SPACK_ROOT");
    const QString own = spack.isEmpty() ? QString() : spack + "/etc/spack";
    const bool local = !qEnvironmentVariableIsSet("SPACK_DISABLE_LOCAL_CONFIG");
    QStringList folders{
        local ? qEnvironmentVariable("SPACK_SYSTEM_CONFIG_PATH", "/etc/spack") : QString(),
        own.isEmpty() ? own : own + "/site",
        local ? qEnvironmentVariable("SPACK_USER_CONFIG_PATH", QDir::homePath() + "/.spack")
              : QString(),
        own};
    folders.removeAll(QString());
    return folders;
}

} // namespace

Result<Spec> specIn(const YamlFile& file, const YamlNode& node) {
    if (!node.isScalar())
        return failure("bad-setting", "A spec is expected here.", file.locate(node));
    return Spec::parse(node.text.toUtf8()).transform_error([&](Problem problem) {
        const qsizetype start = node.span.of(file.map.bytes()).indexOf(node.text.toUtf8());
        const Span inText = problem.location.span;
        const qsizetype shift = node.span.begin + start;
        problem.location = file.map.locate(
            file.name, start < 0 ? node.span : Span{shift + inText.begin, shift + inText.end});
        return problem;
    });
}

const YamlNode& sectionOf(const YamlNode& mapping, const char* key) {
    return mapping.indexOf(key) >= 0 ? mapping[key] : mapping[QString(key) + ':'];
}

Site Site::of(const Context& context) {
    static const Site standard = defaults();
    Site site = standard;
    if (!context.host.packagesFile.isEmpty()) {
        site.include(RecipeFile::onDisk(context.host.packagesFile), context);
        return site;
    }
    for (const QString& folder : scopeFolders()) {
        if (QFileInfo(folder).isDir())
            site.include(RecipeFile::onDisk(folder), context);
    }
    return site;
}

void Site::include(const RecipeFile& path, const Context& context) {
    QList<RecipeFile> files;
    for (const char* name : {"/packages.yaml", "/concretizer.yaml", "/config.yaml", "/mirrors.yaml",
                             "/linux/packages.yaml"}) {
        if (const RecipeFile file = path.sibling(path.name() + name);
            context.source->contains(file))
            files.append(file);
    }
    if (files.isEmpty() && !QFileInfo(path.id()).isDir())
        files.append(path);
    for (const RecipeFile& file : std::as_const(files)) {
        const auto yaml = context.source->read(file).and_then(
            [&](const QByteArray& bytes) { return YamlFile::parse(file.id(), bytes); });
        if (yaml)
            apply(*yaml, yaml->root["spack"].isMapping() ? yaml->root["spack"] : yaml->root);
        else
            problems.append(yaml.error());
    }
}

void Site::apply(const YamlFile& file, const YamlNode& scope) {
    if (scope.indexOf("packages:") >= 0)
        packages.clear();
    const YamlNode& entries = sectionOf(scope, "packages");
    for (const auto& [name, entry] : std::views::zip(entries.keys, entries.items)) {
        PackageSettings& settings = packages[name.text.section(':', 0, 0)];
        if (name.text.endsWith(':'))
            settings = {};
        EntryReader reader(file, settings, problems);
        for (const auto& [key, value] : std::views::zip(entry.keys, entry.items)) {
            reader.read(key, value);
            if (key.text.startsWith(u"package_attributes") && !value.items.isEmpty())
                obstacles.append({"unsupported",
                                  "Cairn does not use package_attributes:, so it would build "
                                  "other software than Spack. Put them into a copy of the package.",
                                  file.locate(key)});
        }
    }
    allowsDeprecated = sectionOf(scope, "config")["deprecated"].toBool().value_or(allowsDeprecated);
    allowsReuse = sectionOf(scope, "concretizer")["reuse"].toBool().value_or(allowsReuse);
    reuse.roots = reuse.dependencies = allowsReuse;
    for (const char* name : {"config", "modules", "mirrors", "upstreams", "view", "env_vars"}) {
        if (const YamlNode& section = sectionOf(scope, name); !section.isNull())
            installing[name] = jsonOf(section);
    }
    if (scope.indexOf("mirrors:") >= 0)
        mirrors.clear();
    mirrors = mirrorsIn(file, sectionOf(scope, "mirrors")) + mirrors;
    const YamlNode& copying = sectionOf(scope, "concretizer")["duplicates"];
    const YamlNode& limits = copying["max_dupes"];
    for (const auto& [name, limit] : std::views::zip(limits.keys, limits.items))
        copies[name.text] = std::clamp(limit.text.toInt(), 1, 4);
    if (copying["strategy"].text == u"none")
        copies.clear();
}

QByteArray Site::toYaml(const QJsonObject& sections, int indent) const {
    QByteArray text;
    for (const QString& name : sections.keys())
        text += QByteArray(indent, ' ') + jsonLine({{name, sections[name]}}).sliced(1).chopped(1) +
                '\n';
    return text;
}

Access Site::permissionsOf(const QString& name) const {
    Access access = (*this)[name].permissions;
    for (const auto member : {&Access::read, &Access::write, &Access::group}) {
        if ((access.*member).isEmpty())
            access.*member = (*this)["all"].permissions.*member;
    }
    return access;
}

const PackageSettings& Site::operator[](const QString& name) const {
    static const PackageSettings none;
    const auto found = packages.constFind(name);
    return found == packages.constEnd() ? none : *found;
}

} // namespace cairn::spack
