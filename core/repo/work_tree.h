#pragma once

#include "core/base/result.h"

#include <QStringList>

/// Functions for uncommitted changes. Paths are relative to `folder`, which may be anywhere inside
/// a work tree. Files outside `folder` are ignored. Calls block.
namespace cairn {

struct FileChange {
    enum class Kind { Added, Modified, Removed };

    QString path;
    Kind kind;

    bool operator==(const FileChange&) const = default;
};

QString nameOf(FileChange::Kind kind);

/// Lists the staged and unstaged changes against HEAD, including untracked files. A bare repository
/// has no changes.
Result<QList<FileChange>> uncommittedIn(const QString& folder);

/// Restores these paths from HEAD, and deletes the paths that HEAD does not have.
Result<> discardChanges(const QString& folder, const QStringList& paths);

/// Tells git who commits, for this repository alone.
Result<> setIdentity(const QString& folder, const QString& name, const QString& email);

/// Commits these paths as they are on disk, and returns the commit's id. Other staged changes stay
/// staged.
Result<QString> commitChanges(const QString& folder, const QStringList& paths,
                              const QString& message);

Result<> initRepository(const QString& folder);

} // namespace cairn
