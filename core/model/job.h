#pragma once

#include "core/base/files.h"

#include <QStringList>

namespace cairn {

struct Checksum {
    QString type; ///< "size", or a name that Python's hashlib knows.
    QString value;
};

/// A file that a build needs. It is looked for among the job's own files, beside its recipe, and
/// then in the source folders.
struct Source {
    QString name;
    QString recipe;         ///< The id of the file that asks for it.
    QStringList subfolders; ///< Where a source folder may have it. Downloads go to the first.
    QStringList urls;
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

/// One function of build.sh.
struct Step {
    QString name;
    QString key;       ///< Changes with this step's commands, and with all that comes before them.
    QString retryFrom; ///< Where an attempt that has failed in this step can be taken up again.
};

/// All that the runner needs to install one node.
struct Job {
    QString id;
    QString builder;     ///< Who builds it, for the plan.
    QString fingerprint; ///< Changes when the recipe or a patch does.
    Problems refusals;   ///< Why it cannot be built. They do not matter if it is installed.

    QString commit;      ///< Of the recipe's repository, if that is in git.
    bool native = false; ///< It optimises for the very CPU that builds it.

    QString installFolder;
    QString buildFolder;
    QList<QStringList> systemPackages; ///< The host needs one member of each inner list.
    QList<Source> sources;
    QStringList buildModules;
    QList<Step> steps;        ///< Each is run as `bash build.sh STEP`.
    QString firstInstallStep; ///< An old install stays in use until this step.
    Files files;              ///< build.sh, and whatever else travels with the job.
    SanityCheck sanity;
    ModuleFile module;
};

} // namespace cairn
