#pragma once

#include "core/spack/config/host_context.h"

namespace cairn::spack {

/// One row of resources/spack/settings.yaml, whose comments explain the fields.
struct SettingRow {
    enum class Treatment { Section, Obeyed, Honoured, Delegated, Harmless, Obsolete, Refused };

    Treatment treatment = Treatment::Section;
    QStringList shapes;
    Severity severity = Severity::Error;
    QString why;
    QString defaultValue;

    bool takes(const char* shape) const { return shapes.contains(QLatin1StringView(shape)); }

    /// True if the value asks for something, and that is not what Spack does anyway.
    bool departsFromDefault(const ConfigNode& value) const;
};

/// The path of keys to a setting, and the rows of the table that the path leads to. The items of a
/// list have the path of the list.
class SettingPath {
public:
    /// The top of a scope.
    SettingPath();

    SettingPath operator/(const QString& key) const;

    /// Returns null if Spack has no such setting.
    const SettingRow* row() const;

    /// The keys that the table names below this path.
    QStringList knownKeys() const;

    /// The keys as Spack joins them, such as "config:install_tree:root".
    const QString& text() const { return m_text; }

    struct Branch;

private:
    QList<const Branch*> m_branches; ///< A key can match by name and by `*`. The name comes first.
    QString m_text;
};

/// Checks one scope against the table. A key that is unknown or obsolete, or whose value has the
/// wrong shape, is added to the problems and left out.
ConfigNode checkedScope(ConfigNode scope, Problems& problems);

/// Gives the merged scopes their final values: numbers, Booleans and absolute paths.
ConfigNode withFinalValues(ConfigNode merged, const HostContext& host);

} // namespace cairn::spack
