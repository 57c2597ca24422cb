#pragma once

#include "core/model/host_settings.h"
#include "core/yaml/yaml.h"

#include <QMap>

namespace cairn {

struct RepositorySettings {
    QString name;
    QString folder;
    QString revision;  ///< Empty for the files on disk, or the HEAD of a bare repository.
    bool site = false; ///< Edited copies of other repositories' recipes are saved here.
    bool demo = false; ///< It came with Cairn, and is never written.

    bool operator==(const RepositorySettings&) const = default;
};

/// The user's config.yaml, as described in docs/files.md. Each change returns a new Configuration
/// whose text differs only where it must. Only update() writes.
class Configuration {
public:
    static QString defaultPath();

    /// The prefix of a host on this machine that has no `prefix`.
    static QString usualPrefix();
    static QString firstSiteFolder();

    /// A file that does not exist gives the configuration of a first launch.
    static Result<Configuration> load(const QString& path = defaultPath());

    using Change = std::function<Result<Configuration>(const Configuration&)>;

    /// Applies a change to the file as it is now, and writes the result. Other Cairns wait
    /// meanwhile, so that no change is lost.
    static Result<Configuration> update(const Change& change, const QString& path = defaultPath());

    const QString& path() const { return m_file.name; }
    const QByteArray& text() const { return m_file.map.bytes(); }
    const QList<RepositorySettings>& repositories() const { return m_repositories; }
    const QList<HostSettings>& hosts() const { return m_hosts; }
    const HostSettings& localHost() const { return m_hosts.first(); }

    /// The base URLs that the user has set for package indexes, by the name of the index.
    const QMap<QString, QString>& indexes() const { return m_indexes; }

    /// Adds a repository at the end of the order, but before the demo repository.
    Result<Configuration> withRepository(const RepositorySettings& repository) const;
    Result<Configuration> withoutRepository(const QString& name) const;
    Result<Configuration> withRenamed(const QString& name, const QString& newName) const;
    Result<Configuration> withRevision(const QString& name, const QString& revision) const;

    /// Makes a repository the site repository, and moves it to the front. An empty name means that
    /// there is no site repository.
    Result<Configuration> withSite(const QString& name) const;

    /// Moves a repository one place up (-1) or down (1) the order of precedence.
    Result<Configuration> withMoved(const QString& name, int direction) const;

    /// Adds a host, or changes the host that has the same name.
    Result<Configuration> withHost(const HostSettings& host) const;
    Result<Configuration> withoutHost(const QString& name) const;

    /// An empty URL restores the default.
    Result<Configuration> withIndex(const QString& name, const QString& url) const;

private:
    static Result<Configuration> parse(const QString& path, const QByteArray& bytes);
    Result<Configuration> edited(const TextEdits& edits) const;
    Result<qsizetype> indexOf(const QString& name) const;
    Result<Configuration> withKey(qsizetype repository, const QString& key,
                                  const QString& value) const;

    YamlFile m_file;
    QList<RepositorySettings> m_repositories;
    QList<HostSettings> m_hosts;
    QMap<QString, QString> m_indexes;
};

} // namespace cairn
