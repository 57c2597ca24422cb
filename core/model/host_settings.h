#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <variant>

namespace cairn {

/// How Cairn reaches a host, and the shell in which everything runs there.
struct TransportSettings {
    QString ssh;
    bool offline = false;
    QStringList setUp;
    QString runAs;
    QString wrapper;

    bool operator==(const TransportSettings&) const = default;
};

/// Where a host keeps sources, builds, installs and modules. The paths are the host's.
struct TreeSettings {
    QString prefix;
    QString buildFolder;
    QStringList sourceFolders;
    QString softwareFolder;
    QString moduleFolder;
    QString moduleSyntax;
    QString group;
    QString umask;
    QString afterInstall;
    QStringList otherTrees;

    // Users do not set these two. They follow the other tool that installs into the tree.
    QString moduleSuffix = "all"; ///< The folder of the module root that holds every module.
    QString locksFolder;          ///< Empty for `.locks` in the software root.

    QString softwareRoot() const {
        return softwareFolder.isEmpty() ? prefix + "/software" : softwareFolder;
    }
    QString moduleRoot() const {
        return moduleFolder.isEmpty() ? prefix + "/modules" : moduleFolder;
    }

    /// The folder that users put on MODULEPATH.
    QString modulePath() const {
        return moduleSuffix.isEmpty() ? moduleRoot() : moduleRoot() + '/' + moduleSuffix;
    }
    QString downloadRoot() const { return prefix + "/sources"; }
    QString buildRoot() const { return buildFolder.isEmpty() ? prefix + "/build" : buildFolder; }

    bool operator==(const TreeSettings&) const = default;
};

/// What runs the jobs, and what each job may use.
struct SchedulerSettings {
    QString name; ///< That of a SchedulerKind, or empty for the default.
    int cores = 0;
    int packagesAtOnce = 2;
    bool delegateAll = false; ///< The ecosystem's own tool builds every node.
    QString partition;
    QString account;
    QString time;
    QString memory;
    QStringList sbatch;
    QStringList sbatchFor;

    bool operator==(const SchedulerSettings&) const = default;
};

/// The settings that only core/easybuild acts on.
struct EasyBuildSettings {
    QString command = "eb";
    QString optarch;
    QStringList cudaCapabilities;
    QStringList acceptedEulas;
    QStringList settings;
    QStringList toolchains;
    QStringList recipeVariables;

    bool operator==(const EasyBuildSettings&) const = default;
};

/// The settings that only core/spack acts on.
struct SpackSettings {
    QString command;
    bool preferInstalled = false;
    QStringList adoptedFolders; ///< Where stacks may put views and modules, besides the prefix.
    QStringList pushTo;         ///< The names of mirrors.
    QString tests;              ///< "root", "all", or empty for none.

    bool operator==(const SpackSettings&) const = default;
};

/// Where and how a host builds. docs/hosts.md describes each setting.
struct HostSettings {
    QString name = "local";
    TransportSettings transport;
    TreeSettings tree;
    SchedulerSettings scheduler;
    EasyBuildSettings easybuild;
    SpackSettings spack;

    /// True if the host sees the same files as Cairn does.
    bool isHere() const { return transport.ssh.isEmpty() && transport.runAs.isEmpty(); }

    /// Where a node is built. Other hosts and other prefixes may share the build root.
    QString buildFolderOf(const QString& node) const;

    /// Applies `change` to each path in the settings.
    void mapPaths(const std::function<QString(const QString&)>& change);

    bool operator==(const HostSettings&) const = default;
};

/// One setting of a host. The configuration, `cairn host add` and the dialog all work from these.
struct HostField {
    enum class Section { Basic, Building, Slurm, Site, Spack, EasyBuild };

    /// Finds the setting's value in a host.
    template <typename Value>
    using Place = Value& (*)(HostSettings&);
    using Member = std::variant<Place<QString>, Place<QStringList>, Place<int>, Place<bool>>;

    QString key;
    Section section;
    const char* label;
    const char* hint; ///< What an empty value means, or an example.
    Member member;
    QString pattern; ///< What a value must match, if not anything.
    bool isPath = false;

    static const QList<HostField>& all();

    bool isList() const { return std::holds_alternative<Place<QStringList>>(member); }
    bool isFlag() const { return std::holds_alternative<Place<bool>>(member); }

    /// The value as text: one item, or any number for a list. A default value has no items.
    QStringList valueIn(const HostSettings& host) const;
    Result<> set(HostSettings& host, const QStringList& value) const;

    /// As set(), but a list keeps the items that it has.
    Result<> add(HostSettings& host, const QStringList& value) const;
};

} // namespace cairn
