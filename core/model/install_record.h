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
    QMap<QString, QString> builtWith; ///< The stamp of each run dependency, by the node's id.
    QString stamp;                    ///< Names this very install. See computeStamp().

    QString level;
    QString commit;
    QStringList loads;
    QString builder;
    QString standsFor;
    std::optional<Tool> tool;
    std::optional<BuildConfiguration> configuration;

    /// A record that was read from a host also has the keys that the runner adds.
    QJsonObject asStored;

    /// A hash of the five members above `stamp`.
    QString computeStamp() const;

    static InstallRecord fromJson(const QJsonObject& json);
    QJsonObject toJson() const;
};

} // namespace cairn
