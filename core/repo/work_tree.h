#pragma once

#include "core/base/result.h"

#include <QStringList>

/// What has not been committed. Paths count from the folder, which may be anywhere inside a work
/// tree, and nothing outside it is looked at. Calls block.
namespace cairn {

struct FileChange {
    enum class Kind { Added, Modified, Removed };

    QString path;
    Kind kind;

    bool operator==(const FileChange&) const = default;
};

QString nameOf(FileChange::Kind kind);

/// Against HEAD, staged or not, and new files too. A bare repository has none.
Result<QList<FileChange>> uncommittedIn(const QString& folder);

/// Brings back what HEAD has at these paths, and deletes the files that it lacks.
Result<> discardChanges(const QString& folder, const QStringList& paths);

/// Commits these paths as they are on disk. What else is staged stays so. Returns the commit's id.
Result<QString> commitChanges(const QString& folder, const QStringList& paths,
                              const QString& message);

Result<> startRepository(const QString& folder);

} // namespace cairn
