#pragma once

#include "core/host/host.h"
#include "core/plan/plan.h"

#include <QDateTime>
#include <QMap>
#include <QSet>

namespace cairn {

/// A module in the tree, or in its trash. One that another tool wrote has no size or commit.
struct InstalledModule {
    QString module;
    bool byCairn = false;
    bool inTrash = false;
    qint64 size = 0;
    QDateTime time; ///< Of installing it, or of moving it to the trash.
    QString user;
    QString commit; ///< Of its recipe's repository, if that has the very text.
    QStringList dependents;
    QMap<QString, QByteArray> archived; ///< The git ids of the recipe and patches that it keeps.
    QString flaw;                       ///< Why it is not as its record says, if it is not.
    QString trashEntry;  ///< Tells it from other installs of the same module in the trash.
    QString store;       ///< If Spack has installed it: the root of that store.
    QString hash;        ///< If Spack has installed it: its whole hash.
    QStringList changed; ///< The archived files that differ in the repositories, once compared.

    QString target; ///< What a build of it names, such as its recipe. Empty if that is unknown.
    bool isWanted = true;  ///< False if it was only ever installed as a dependency.
    bool isUnused = false; ///< It is not wanted, and nothing that stays needs it.
    bool isDefault = false;
    bool isHidden = false;
    std::optional<QString> deprecation; ///< The message for users, which may be empty.
};

struct Verification {
    QStringList missing;
    QStringList changed;
    QStringList added; ///< These are no fault: programs leave caches.

    bool passed() const { return missing.isEmpty() && changed.isEmpty(); }
};

/// Sends a request with the host's tree as one more argument.
Result<QJsonObject> askOfTree(Host& host, const QString& request, QJsonObject arguments = {});

Result<QList<InstalledModule>> listInstalled(Host& host);

/// Records that the plan's targets are wanted, whether or not they have to be built.
Result<> markWanted(Host& host, const PlanOverview& plan);

struct ModuleText {
    QString path;
    QString text;
};

Result<ModuleText> readModuleFile(Host& host, const QString& module);

/// Compares every file, its mode and the module with what was published. Spack does that for the
/// installs of its own store.
Result<Verification> verifyInstall(Host& host, const QString& module);

/// Takes modules, or entries of the trash, and restores all of them or none. An install that a
/// build has replaced changes places with its successor.
Result<> restoreInstalls(Host& host, const QStringList& modules);

} // namespace cairn
