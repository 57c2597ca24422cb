#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <variant>

namespace cairn {

/// Where and how a host builds. Paths are the host's. docs/hosts.md describes each setting.
struct HostSettings {
    QString prefix;
    QString buildFolder;
    QStringList sourceFolders;
    int cores = 0;
    int packagesAtOnce = 2;

    QString name = "local";
    QString ssh;
    bool offline = false;
    QString softwareFolder;
    QString moduleFolder;
    QString moduleSyntax;
    QString optarch;
    QStringList cudaCapabilities;
    QString group;
    QString umask;
    QStringList setUp;
    QString runAs;
    QString wrapper;
    QString afterInstall;

    QString scheduler;
    QString partition;
    QString account;
    QString time;
    QString memory;
    QStringList sbatch;
    QStringList sbatchFor;

    QString eb = "eb";
    bool delegateAll = false;
    QStringList acceptedEulas;
    QStringList ebSettings;
    QStringList toolchains;
    QStringList recipeVariables;
    QStringList otherTrees;

    QString spack;
    bool preferInstalled = false;

    // These two are no settings of Cairn's. They follow those of the host's eb.
    QString moduleSuffix = "all"; ///< The folder of the module root that holds every module.
    QString ebLocksFolder;        ///< Empty for `.locks` in the software root.

    QString softwareRoot() const {
        return softwareFolder.isEmpty() ? prefix + "/software" : softwareFolder;
    }
    QString moduleRoot() const {
        return moduleFolder.isEmpty() ? prefix + "/modules" : moduleFolder;
    }
    /// What users put on MODULEPATH.
    QString modulePath() const {
        return moduleSuffix.isEmpty() ? moduleRoot() : moduleRoot() + '/' + moduleSuffix;
    }
    QString buildRoot() const { return buildFolder.isEmpty() ? prefix + "/build" : buildFolder; }
    bool usesEb() const { return eb != u"none"; }
    bool usesSlurm() const { return scheduler == u"slurm"; }

    /// True if it sees the same files as Cairn does.
    bool isHere() const { return ssh.isEmpty() && runAs.isEmpty(); }

    /// The options of sbatch for one piece of software, or for none in particular.
    QStringList sbatchOptions(const QString& software = {}) const;

    /// Changes each path of the settings.
    void mapPaths(const std::function<QString(const QString&)>& change);

    bool operator==(const HostSettings&) const = default;
};

/// One setting of a host. The configuration, `cairn host add` and the dialog all work from these.
struct HostField {
    enum class Section { Basic, Building, Slurm, Site, Spack, EasyBuild };
    using Member = std::variant<QString HostSettings::*, QStringList HostSettings::*,
                                int HostSettings::*, bool HostSettings::*>;

    QString key;
    Section section;
    const char* label;
    const char* hint; ///< What an empty value means, or an example.
    Member member;
    QString pattern; ///< What a value must match, if not anything.
    bool isPath = false;

    static const QList<HostField>& all();

    bool isList() const { return std::holds_alternative<QStringList HostSettings::*>(member); }
    bool isFlag() const { return std::holds_alternative<bool HostSettings::*>(member); }

    /// As text: one item, or any number for a list. None if it is at its default.
    QStringList valueIn(const HostSettings& host) const;
    Result<> set(HostSettings& host, const QStringList& value) const;

    /// As set(), but a list keeps the items that it has.
    Result<> add(HostSettings& host, const QStringList& value) const;
};

} // namespace cairn
