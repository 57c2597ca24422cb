#pragma once

#include "core/model/build_configuration.h"
#include "core/model/tool.h"

#include <optional>

namespace cairn {

/// What a host remembers of one install by Cairn. docs/files.md describes its file.
struct InstallRecord {
    QString id;
    QString module;
    QString installFolder;
    QString fingerprint;
    QString stamp; ///< Names this very install. The runner works it out.

    // A record of an earlier release lacks some of these facts. See knows().
    QMap<QString, QString> builtWith;  ///< The stamp of each run dependency, by the node's id.
    QMap<QString, QString> buildTools; ///< The same for what only the build has needed.
    QMap<QString, QString> sources;    ///< The SHA-256 or the commit of each source, by its name.
    QMap<QString, QString> settings;   ///< As in Job.
    QMap<QString, QString> influences; ///< As in Job, with a digest for each script.

    QString level;
    QString commit;
    QStringList loads;
    QString builder;
    QString standsFor;
    bool isDependency = false; ///< It was installed only because another install needed it.
    std::optional<Tool> tool;
    std::optional<BuildConfiguration> configuration;

    /// A record that was read from a host also has the keys that the runner adds.
    QJsonObject asStored;

    bool knows(const char* key) const { return asStored.contains(QLatin1StringView(key)); }

    static InstallRecord fromJson(const QJsonObject& json);

    /// What a plan knows. The runner adds the stamps and the sources.
    QJsonObject toJson() const;
};

} // namespace cairn
