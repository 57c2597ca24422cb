#pragma once

#include "core/base/result.h"

#include <QMap>

namespace cairn {

/// The most that a recipe, a stack file or the configuration may hold.
inline constexpr qint64 maxFileSize = 8 << 20;

/// Files by their relative paths.
using Files = QMap<QString, QByteArray>;

Problem fileTooLarge(const QString& file, qint64 limit);

Result<QByteArray> readFile(const QString& path, qint64 limit = maxFileSize);

enum class Readers {
    AsUsual, ///< A file keeps its permissions, and a new one follows the umask.
    Trusted, ///< A file keeps only its owner's and its group's, and a new one is its owner's alone.
};

/// Creates the folder, and replaces the file by rename.
Result<> writeFile(const QString& path, const QByteArray& bytes,
                   Readers readers = Readers::AsUsual);

/// A file of resources/, which is compiled into the program.
QByteArray resource(const QString& path);

/// The files below one folder of resources/, by their paths from that folder.
Files resourceFolder(const QString& path);

/// The path made absolute, with a leading `~` read as the home folder. Links are not followed.
QString absolutePath(const QString& path, const QString& relativeTo = ".");

/// Cairn's own folders under the XDG base directories.
QString configFolder();
QString cacheFolder();
QString dataFolder();
QString stateFolder();

/// A path in the tree that the running program belongs to, such as "share/cairn/demo".
QString installedPath(const QString& path);

} // namespace cairn
