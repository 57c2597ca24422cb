#pragma once

#include "core/easybuild/site/site_easybuild.h"
#include "core/model/host_facts.h"
#include "core/reader/value.h"

#include <QHash>

namespace cairn::easybuild {

/// The globals that every easyconfig starts with, as a dictionary. The variables of its
/// environment are among them, each after a `$`.
Value constantsFor(const HostFacts& host);

/// The values of `%(name)s` for one recipe. A value may itself hold templates.
class Templates {
public:
    /// Every name that EasyBuild knows, whether or not a given recipe has a value for it.
    static const QStringList& knownNames();
    static bool isKnown(const QString& name);

    /// True for a parameter whose templates are the easyblock's own affair.
    static bool areOwnIn(const QString& parameter);

    /// The names that a text asks for. `%%(name)s` asks for none.
    static QStringList namesIn(const QString& text);

    /// The software that a template such as `pyver` comes from, or nothing.
    static QString softwareBehind(const QString& name);

    void set(const QString& name, const QString& value) { m_values[name] = value; }
    void setSoftware(const QString& name, const QString& version);

    /// Sets `pyver` and its like, if this is one of the dependencies that have them.
    void setDependency(const QString& software, const QString& version);

    /// A template with no value, or one that is defined by itself, is left as it stands.
    QString expand(const QString& text) const;
    Value expand(Value value) const;

    /// The names in a text that expand() would leave.
    QStringList unresolvedIn(const QString& text) const;

private:
    struct Expansion;
    QString expand(const QString& text, Expansion& expansion) const;

    QHash<QString, QString> m_values;
};

} // namespace cairn::easybuild
