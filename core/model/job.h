#pragma once

#include "core/base/files.h"

#include <QStringList>

namespace cairn {

struct Checksum {
    QString type; ///< "size", or a name that Python's hashlib knows.
    QString value;
};

/// A file that a build needs. It is looked for among the job's own files, then in the folders.
struct Source {
    QString name;
    QStringList folders;
    QStringList urls;
    QString downloadFolder;
    QList<QList<Checksum>> checksums; ///< Each inner list needs one member that matches.
    QString instructions;             ///< How to get it by hand.
};

/// Paths that a module adds to a variable, as far as the install has them.
struct SearchPath {
    enum class Needs { AnyFiles, TopLevelFiles, Nothing };

    QString variable;
    QStringList patterns; ///< Globs, from the install folder.
    Needs needs = Needs::AnyFiles;
    bool prepend = true;
    QString separator = ":";
};

using Variables = QList<std::pair<QString, QString>>;

/// An environment, which the runner renders as Lua, Tcl and sh.
struct ModuleFile {
    QString name;
    QString category;
    QString help;
    QStringList whatis;
    QStringList conflicts;
    QStringList loads;
    Variables variables;
    QList<SearchPath> paths;
    Variables aliases;
    QString loadMessage;
    QString unloadMessage;
    QString luaFooter;
    QString tclFooter;
    QString standsFor; ///< If set, `name` is only another name for this module.
};

/// What an install must have before its module appears.
struct SanityCheck {
    QList<QStringList> files;   ///< Each inner list needs one member that exists.
    QList<QStringList> folders; ///< The same, and it must not be empty.
    QStringList commands;       ///< Run with the new module loaded.
};

/// All that the runner needs to install one node.
struct Job {
    QString id;
    QString builder;     ///< Who builds it, for the plan.
    QString fingerprint; ///< Changes when the recipe or a patch does.
    Problems refusals;   ///< Why it cannot be built. They do not matter if it is installed.

    QString installFolder;
    QString buildFolder;
    QList<QStringList> systemPackages; ///< The host needs one member of each inner list.
    QList<Source> sources;
    QStringList buildModules;
    QStringList steps;        ///< Each is run as `bash build.sh STEP`.
    QString firstInstallStep; ///< An old install stays in use until this step.
    Files files;              ///< build.sh, and whatever else travels with the job.
    SanityCheck sanity;
    ModuleFile module;
};

} // namespace cairn
