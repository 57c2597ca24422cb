#pragma once

#include <QJsonObject>
#include <QMap>
#include <QStringList>

namespace cairn {

/// What was chosen for a build, where one recipe can be built in many ways.
struct BuildConfiguration {
    QString name;
    QStringList choices;          ///< Words such as "@=1.2" and "+mpi".
    QMap<QString, QString> needs; ///< The module of each dependency, by its name.

    QJsonObject toJson() const;
    static BuildConfiguration fromJson(const QJsonObject& json);
    bool operator==(const BuildConfiguration&) const = default;
};

} // namespace cairn
