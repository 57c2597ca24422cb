// core/easybuild/site: the EasyBuild that a host builds with, its settings, and how the host is
// asked about them. Nothing here reads a recipe. Every setting of eb has a row that says what Cairn
// does about it, so that no setting is dropped in silence.
#pragma once

#include "core/model/host_facts.h"
#include "core/model/host_settings.h"
#include "core/model/tool.h"

#include <QHash>
#include <QMap>
#include <QStringList>

namespace cairn::easybuild {

class DryRunCache;

/// Options of `eb` by their long names, with values as its command line takes them.
using EbSettings = QMap<QString, QString>;

/// The EasyBuild that a host builds with, and what the site has told it. docs/site.md describes
/// each setting.
struct SiteEasyBuild {
    bool present = false;
    Tool tool;
    QString command;           ///< Shell that starts it, for questions that are asked before a run.
    QString easyblocksVersion; ///< Empty if eb does not say.
    bool runsAsRoot = false;
    QString fault;       ///< Why an eb that is there did not answer.
    EbSettings own;      ///< Those of eb's that are not at their defaults.
    EbSettings defaults; ///< Its folders, where the site has not chosen them.
    EbSettings given;    ///< Cairn's, which win, and which go on eb's command line.
    QMap<QString, QStringList> toolchains; ///< The site's own, each with the names below it.
    QMap<QString, QString> variables;      ///< All that recipes see of the environment, but HOME.

    /// What `external-modules-metadata` says of each module: its `name`, `version` and `prefix`.
    QMap<QString, QMap<QString, QString>> externalModules;

    /// The lists of dependencies of each recipe that the site's hooks are known to change, by the
    /// recipe's content id.
    QHash<QByteArray, QJsonObject> hooked;
    std::shared_ptr<DryRunCache> dryRuns; ///< Null unless a host has been probed.

    /// The site as the host's settings declare it. This does not ask the host.
    static SiteEasyBuild declaredIn(const HostSettings& host);

    /// With one spelling for true and false, and with today's names for those of EasyBuild 4.
    static EbSettings normalised(const EbSettings& settings);

    /// With the options of a stack's entry.
    SiteEasyBuild with(const EbSettings& options) const;

    EbSettings all() const;
    QString operator[](const QString& name) const { return given.value(name, own.value(name)); }
    bool isOn(const QString& name) const { return (*this)[name] == u"True"; }
    QStringList listOf(const QString& name) const;
    bool usesDefaultNames() const {
        return all().value("module-naming-scheme", "EasyBuildMNS") == u"EasyBuildMNS";
    }
    bool isHierarchical() const { return (*this)["module-naming-scheme"] == u"HierarchicalMNS"; }

    /// Gives a host what it has not been told itself. Never the install tree: a trial must not
    /// land in production.
    void fillIn(HostSettings& host) const;

    /// A host that installs where eb does, as the group that eb does.
    HostSettings withTreeOfEb(HostSettings host) const;
};

inline const SiteEasyBuild& siteOf(const HostFacts& host) {
    return host.ofEcosystems.get<SiteEasyBuild>();
}

} // namespace cairn::easybuild
