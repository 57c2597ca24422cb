#pragma once

#include "core/spack/spec/version.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>

namespace cairn::spack {

/// A Target is a kind of CPU, and a row of resources/spack/targets.yaml.
struct Target {
    QString name;
    QStringList parents;
    QStringList lineage; ///< The target itself, and then all whose code it runs, the nearest first.
    QString vendor;      ///< This is empty for a generic target.
    QStringList features;
    int generation = 0;
    QString part;
    QMap<QString, QString> compilers;

    /// A name that the table lacks gives a generic target with no ancestors.
    static Target named(const QString& name);
    static const QMap<QString, Target>& all();

    /// The newest target that a machine can run. `cpu` is what `tooling()` of
    /// resources/python/runner/machine.py reports.
    static QString detect(const QString& architecture, const QJsonObject& cpu);

    bool runs(const QString& code) const { return lineage.contains(code); }
    QString family() const;
    bool isSupportedBy(const QString& compiler, const Version& version) const;
};

} // namespace cairn::spack
