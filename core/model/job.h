#pragma once

#include "core/base/files.h"
#include "core/model/build_configuration.h"
#include "core/model/source.h"
#include "core/model/tool.h"

#include <QStringList>

#include <variant>

namespace cairn {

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
    bool dependsOn = true; ///< It asks for its `loads` with `depends_on`, and not with `load`.
    Variables variables;
    QList<SearchPath> paths;
    Variables aliases;
    QString loadMessage;
    QString unloadMessage;
    QString luaFooter;
    QString tclFooter;
    QString standsFor; ///< If set, `name` is only another name for this module.

    /// In a hierarchy: the folder that `name` starts with, the module that brings that into view,
    /// and the folder that this one does. Other modules are then named without their folders.
    QString level;
    QString seenAfter;
    QString opens;
};

/// What an install must have before its module appears.
struct SanityCheck {
    QList<QStringList> files;   ///< Each inner list needs one member that exists.
    QList<QStringList> folders; ///< The same, and it must not be empty.
    QStringList commands;       ///< Run with the new module loaded.
};

/// One part of a build, after which a failed attempt may be resumed.
struct Step {
    QString name;
    QString key;       ///< Changes with this step's commands, and with all that comes before them.
    QString retryFrom; ///< Where an attempt that has failed in this step can be taken up again.
};

/// Cairn builds the node with a script of its own. Each step is run as `bash build.sh STEP`.
struct ScriptBuild {
    QList<Step> steps;
    QString firstInstallStep; ///< An old install stays in use until this step.
    SanityCheck sanity;
    Variables archivedFiles; ///< Files of the job, each with a path that gets a copy after success.
};

/// The ecosystem's own tool builds the node. The steps are the software and then each extension.
struct DelegatedBuild {
    QString reason;
    Tool tool; ///< It has no name if the host has no such tool.
    QList<Step> steps;
};

/// The recipe is a program, which finds its steps and its module's contents as it runs.
struct PackageBuild {
    BuildConfiguration configuration;
};

/// The ecosystem's own tool installs into a store that only it writes to, and keeps the records.
struct StoreBuild {
    QString reason;
    Tool tool;
};

/// A module that a job loads, and that the host has to provide.
struct ExternalModule {
    QString name;
    Location declaration;
};

/// Who may read and write an install: "user", "group" or "world". Empty for what the umask says.
struct Access {
    QString read;
    QString write;
    QString group;
};

/// Values by the names of their settings.
using Settings = QMap<QString, QString>;

/// All that the runner needs to install one node.
struct Job {
    QString id;
    QString software;    ///< The name by which a scheduler's settings refer to this job.
    QString builder;     ///< Who builds the node, as the plan shows it.
    QString fingerprint; ///< Changes when the recipe or a patch does.
    Problems refusals;   ///< Why the node cannot be built. They do not matter if it is installed.
    QString commit;      ///< The commit of the recipe's repository, if that has the very text.
    bool tunedForHostCpu = false;
    QString installFolder;
    QString buildFolder;
    Access access;

    Settings settings;     ///< A change puts the install out of date, with all that loads it.
    Settings influences;   ///< A change puts the install alone out of date.
    Settings scripts;      ///< Influences that name files of the host, whose contents count.
    Settings entryOptions; ///< What the stack asks for this node. A lock pins these.

    QList<QStringList> systemPackages; ///< The host needs one member of each inner list.
    Location systemPackagesAt;
    QList<ExternalModule> externalModules;
    bool needsModuleTool = false; ///< It cannot run without Lmod or Environment Modules.

    QList<Source> sources;
    Fix checksumFix; ///< Is offered if a download has no checksum.
    QStringList buildModules;
    Files files; ///< build.sh, and whatever else travels with the job.
    ModuleFile module;
    std::variant<ScriptBuild, DelegatedBuild, PackageBuild, StoreBuild> build;

    /// An outline is enough to tell whether a job would run, and what stands in its way. It has no
    /// script, takes a small part of the memory, and cannot be run.
    enum class Extent { Outline, Whole };

    /// Drops what was needed only to make an outline, such as the text of the recipe.
    void reduceToOutline();

    /// Null if the job is another kind of build.
    template <typename Build>
    const Build* as() const {
        return std::get_if<Build>(&build);
    }
};

} // namespace cairn
