#pragma once

#include <QMap>
#include <QStringList>

namespace cairn {

struct HostSettings;

/// Options of `eb` by their long names, with values as `eb --show-config` prints them.
using EbSettings = QMap<QString, QString>;

/// A host's own EasyBuild, and what the site has told it. docs/site.md describes each setting.
struct SiteEasyBuild {
    bool present = false;
    QString fault;       ///< Why an eb that is there did not answer.
    EbSettings own;      ///< Those of eb's that are not at their defaults.
    EbSettings defaults; ///< Its folders, where the site has not chosen them.
    EbSettings given;    ///< Cairn's, which win, and which go on eb's command line.
    QMap<QString, QStringList> toolchains; ///< The site's own, each with the names below it.
    QMap<QString, QString> variables;      ///< All that recipes see of the environment, but HOME.

    /// As much as a host's settings say, with no need to ask it.
    static SiteEasyBuild declaredIn(const HostSettings& host);

    /// With the options of a stack's entry.
    SiteEasyBuild with(const EbSettings& options) const;

    EbSettings all() const;
    QString operator[](const QString& name) const { return given.value(name, own.value(name)); }
    bool isOn(const QString& name) const { return (*this)[name] == u"True"; }
    bool isOff(const QString& name) const { return (*this)[name] == u"False"; }
    QStringList listOf(const QString& name) const;
    bool isHierarchical() const { return (*this)["module-naming-scheme"] == u"HierarchicalMNS"; }

    /// Gives a host what it has not been told itself. Never the install tree: a trial must not
    /// land in production.
    void fillIn(HostSettings& host) const;

    /// A host that installs where eb does, as the group that eb does.
    HostSettings withTreeOfEb(HostSettings host) const;

    bool operator==(const SiteEasyBuild&) const = default;
};

enum class Treatment {
    Harmless,
    Honoured,
    Resolving, ///< Honoured, and it changes the graph.
    Delegated, ///< Only eb can honour it.
    Refused,   ///< With it, eb would not install the recipe that it is given.
};

/// A setting that a later EasyBuild adds is left to eb.
Treatment treatmentOf(const QString& name, const QString& value);
QString nameOf(Treatment treatment);
const QStringList& knownEbSettings();

} // namespace cairn
