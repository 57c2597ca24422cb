#pragma once

#include "core/easybuild/site/site_easybuild.h"
#include "core/model/host_facts.h"
#include "core/reader/value.h"

#include <QMap>

#include <optional>

namespace cairn::easybuild {

/// Returns the globals that every easyconfig starts with, as a dictionary. The dictionary also
/// holds the environment variables, each under its name prefixed with `$`.
Value constantsFor(const HostFacts& host);

/// The values of `%(name)s` for one recipe. A value may itself hold templates.
class Templates {
public:
    /// Every name that EasyBuild knows, whether or not a given recipe has a value for it.
    static const QStringList& knownNames();
    static bool isKnown(const QString& name);

    /// True for a parameter whose templates are left for the easyblock to expand.
    static bool areLeftToEasyblock(const QString& parameter);

    /// Returns the names of the templates in a text. The escaped `%%(name)s` is not a template.
    static QStringList namesIn(const QString& text);

    /// The software that a template such as `pyver` comes from, or nothing.
    static QString softwareBehind(const QString& name);

    void set(const QString& name, const QString& value) { m_values[name] = value; }

    /// Gives `name`, `version` and the templates that follow from those two their values.
    void setSoftware(const QString& name, const QString& version) { m_software = {name, version}; }

    /// Sets templates such as `pyver`, if EasyBuild defines version templates for this software.
    void setDependency(const QString& software, const QString& version);

    /// Expands templates. A template that has no value or refers to itself is left unexpanded.
    QString expand(const QString& text) const;
    Value expand(Value value) const;

    /// The names in a text that expand() would leave.
    QStringList unresolvedIn(const QString& text) const;

private:
    struct Expansion;
    QString expand(const QString& text, Expansion& expansion) const;

    std::optional<QString> valueOf(const QString& name) const;

    QMap<QString, QString> m_values;
    std::optional<std::pair<QString, QString>> m_software;
};

} // namespace cairn::easybuild
