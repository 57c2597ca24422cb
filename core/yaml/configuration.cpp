#include "core/yaml/configuration.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/yaml/host_section.h"
#include "core/yaml/yaml_edit.h"
#include "core/yaml/yaml_section.h"

#include <QDir>
#include <QLockFile>

namespace cairn {
namespace {

constexpr int formatVersion = 1;

QByteArray firstConfiguration() {
    return resource("config.yaml")
        .replace("@SITE@", yaml::scalar(Configuration::firstSiteFolder()));
}

/// Relative paths count from the configuration's own folder.
QString pathIn(const YamlFile& file, const QString& path) {
    return path.isEmpty() ? path : absolutePath(path, QFileInfo(file.name).path());
}

Result<RepositorySettings> readRepository(const YamlFile& file, const YamlNode& node) {
    const auto section =
        CAIRN_TRY(YamlSection::open(file, node, {"name", "path", "revision", "site", "demo"}));
    RepositorySettings repository;
    repository.name = CAIRN_TRY(section.text("name"));
    repository.folder = pathIn(file, CAIRN_TRY(section.text("path")));
    repository.revision = CAIRN_TRY(section.text("revision"));
    repository.site = CAIRN_TRY(section.flag("site"));
    repository.demo = CAIRN_TRY(section.flag("demo"));
    if (repository.demo)
        repository.folder = installedPath("share/cairn/demo");
    if (repository.name.isEmpty() || repository.folder.isEmpty())
        return failure("bad-setting", "A repository needs a name and a path.", file.locate(node));
    if (repository.site && (repository.demo || !repository.revision.isEmpty()))
        return failure("bad-setting",
                       "The site's repository is written to, so it cannot be the demo or be read "
                       "at a revision.",
                       file.locate(node));
    return repository;
}

Result<QList<RepositorySettings>> readRepositories(const YamlFile& file) {
    const YamlNode& list = file.root["repositories"];
    if (!list.isSequence() && !list.isNull())
        return failure("bad-setting", "repositories must be a list.", file.locate(list));
    QList<RepositorySettings> repositories;
    for (const YamlNode& node : list.items) {
        const auto repository = CAIRN_TRY(readRepository(file, node));
        if (findBy(repositories, &RepositorySettings::name, repository.name))
            return failure("bad-setting",
                           compose("There is already a repository named %1.", repository.name),
                           file.locate(node));
        if (repository.site && findBy(repositories, &RepositorySettings::site, true))
            return failure("bad-setting", "Only one repository can be the site's own.",
                           file.locate(node));
        repositories.append(repository);
    }
    return repositories;
}

Result<QMap<QString, QString>> readIndexes(const YamlFile& file) {
    const QStringList names{"pypi", "cran"};
    const YamlNode& node = file.root["indexes"];
    const auto section = CAIRN_TRY(YamlSection::open(file, node, names));
    QMap<QString, QString> indexes;
    for (const QString& name : names) {
        const QString url = CAIRN_TRY(section.text(name));
        if (url.isEmpty())
            continue;
        if (!url.startsWith(u"https://") && !url.startsWith(u"http://"))
            return failure("bad-setting",
                           compose("The URL of %1 must start with https:// or http://.", name),
                           file.locate(node[name]));
        indexes.insert(name, url);
    }
    return indexes;
}

QByteArray asYaml(const HostField& field, const QStringList& value) {
    const QByteArray items = mapped(value, yaml::scalar).join(", ");
    if (field.isList())
        return '[' + items + ']';
    return value.isEmpty() ? "null" : items;
}

} // namespace

QString Configuration::usualPrefix() {
    return dataFolder() + "/apps";
}

QString Configuration::defaultPath() {
    return configFolder() + "/config.yaml";
}

QString Configuration::firstSiteFolder() {
    return dataFolder() + "/recipes";
}

Result<Configuration> Configuration::load(const QString& path) {
    return parse(path, QFileInfo::exists(path) ? CAIRN_TRY(readFile(path)) : firstConfiguration());
}

Result<Configuration> Configuration::parse(const QString& path, const QByteArray& bytes) {
    Configuration configuration;
    configuration.m_file = CAIRN_TRY(YamlFile::parse(path, bytes));
    const YamlFile& file = configuration.m_file;
    if (file.root.isNull())
        return parse(path, applied(bytes, {insertLineBelow(bytes, bytes.size(), "version: 1\n")}));
    if (file.root["version"].text.toInt() > formatVersion)
        return failure("newer-format", "A newer Cairn wrote this file. Upgrade Cairn to read it.",
                       file.locate(file.root["version"]));

    const auto top = CAIRN_TRY(
        YamlSection::open(file, file.root, {"version", "repositories", "hosts", "indexes"}));
    CAIRN_TRY(top.count("version", formatVersion));
    configuration.m_repositories = CAIRN_TRY(readRepositories(file));
    configuration.m_hosts = CAIRN_TRY(readHosts(file));
    configuration.m_indexes = CAIRN_TRY(readIndexes(file));
    return configuration;
}

Result<Configuration> Configuration::update(const Change& change, const QString& path) {
    QDir().mkpath(QFileInfo(path).path());
    QLockFile lock(path + ".lock");
    if (!lock.lock())
        return failure("unwritable-file", "Cannot write in its folder.", {path});
    const Configuration changed = CAIRN_TRY(change(CAIRN_TRY(load(path))));
    // Set-up lines and the variables of recipes may hold tokens.
    CAIRN_TRY(writeFile(path, changed.text(), Readers::Trusted));
    return changed;
}

Result<Configuration> Configuration::edited(const TextEdits& edits) const {
    return parse(path(), applied(m_file.map.bytes(), edits)).transform_error([](Problem problem) {
        problem.location = {}; // The location is in text that will never be written.
        return problem;
    });
}

Result<qsizetype> Configuration::indexOf(const QString& name) const {
    const QStringList names = mapped(m_repositories, &RepositorySettings::name);
    if (names.contains(name))
        return names.indexOf(name);
    return failure("unknown-repository",
                   compose("There is no repository named %1.%2", name, didYouMean(name, names)));
}

Result<Configuration> Configuration::withKey(qsizetype repository, const QString& key,
                                             const QString& value) const {
    const YamlNode& entry = m_file.root["repositories"].items[repository];
    if (!value.isEmpty())
        return edited(yaml::set(m_file, entry, {key}, yaml::scalar(value)));
    const qsizetype index = entry.indexOf(key);
    return index < 0 ? *this : edited(yaml::remove(m_file, entry, index));
}

Result<Configuration> Configuration::withRepository(const RepositorySettings& repository) const {
    const QByteArray entry = "{name: " + yaml::scalar(repository.name) +
                             ", path: " + yaml::scalar(repository.folder) + '}';
    Configuration result = CAIRN_TRY(
        edited(m_file.root.indexOf("repositories") >= 0
                   ? yaml::append(m_file, m_file.root["repositories"], entry)
                   : yaml::set(m_file, m_file.root, {"repositories"}, '[' + entry + ']')));
    result = CAIRN_TRY(result.withRevision(repository.name, repository.revision));
    if (!m_repositories.isEmpty() && m_repositories.last().demo)
        result = CAIRN_TRY(result.withMoved(repository.name, -1));
    return repository.site ? result.withSite(repository.name) : result;
}

Result<Configuration> Configuration::withoutRepository(const QString& name) const {
    return edited(yaml::remove(m_file, m_file.root["repositories"], CAIRN_TRY(indexOf(name))));
}

Result<Configuration> Configuration::withRenamed(const QString& name,
                                                 const QString& newName) const {
    return withKey(CAIRN_TRY(indexOf(name)), "name", newName.trimmed());
}

Result<Configuration> Configuration::withRevision(const QString& name,
                                                  const QString& revision) const {
    return withKey(CAIRN_TRY(indexOf(name)), "revision", revision);
}

Result<Configuration> Configuration::withSite(const QString& name) const {
    Configuration result = *this;
    if (const auto* old = findBy(m_repositories, &RepositorySettings::site, true))
        result = CAIRN_TRY(withKey(old - m_repositories.constData(), "site", "false"));
    if (name.isEmpty())
        return result;
    result = CAIRN_TRY(result.withKey(CAIRN_TRY(indexOf(name)), "site", "true"));
    // The site repository goes first, or the originals would shadow its edited copies.
    while (result.m_repositories.first().name != name)
        result = CAIRN_TRY(result.withMoved(name, -1));
    return result;
}

Result<Configuration> Configuration::withMoved(const QString& name, int direction) const {
    const qsizetype from = CAIRN_TRY(indexOf(name));
    const qsizetype to = from + direction;
    if (to < 0 || to >= m_repositories.size())
        return *this;
    return edited(yaml::swap(m_file, m_file.root["repositories"], from, to));
}

Result<Configuration> Configuration::withHost(const HostSettings& host) const {
    const HostSettings* known = findBy(m_hosts, &HostSettings::name, host.name);
    Configuration result =
        known ? *this
              : CAIRN_TRY(edited(yaml::set(m_file, m_file.root, {"hosts", host.name}, "{}")));
    for (const HostField& field : HostField::all()) {
        const QStringList value = field.valueIn(host);
        const YamlFile& file = result.m_file;
        if (value != field.valueIn(known ? *known : HostSettings()))
            result = CAIRN_TRY(result.edited(
                yaml::set(file, file.root, {"hosts", host.name, field.key}, asYaml(field, value))));
    }
    return result;
}

Result<Configuration> Configuration::withoutHost(const QString& name) const {
    const qsizetype index = m_file.root["hosts"].indexOf(name);
    if (index < 0 || name == u"local")
        return failure("unknown-host",
                       compose("There is no host named %1 that could be removed.", name));
    return edited(yaml::remove(m_file, m_file.root["hosts"], index));
}

Result<Configuration> Configuration::withIndex(const QString& name, const QString& url) const {
    if (url.isEmpty())
        return edited(yaml::unset(m_file, m_file.root, {"indexes", name}));
    return edited(yaml::set(m_file, m_file.root, {"indexes", name}, yaml::scalar(url)));
}

} // namespace cairn
