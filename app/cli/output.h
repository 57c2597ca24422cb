#pragma once

#include "core/base/result.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cairn::cli {

/// Results go to standard output, and progress and messages to standard error.
enum class Stream { Results, Messages };

/// Adds a line end. Control characters from recipes and logs cannot reach the terminal.
void print(const QString& text, Stream stream = Stream::Results);
void printBytes(const QByteArray& bytes);
void printJson(const QJsonObject& object);

/// Fails if any result has not reached standard output, as on a full disk.
Result<> finishOutput();

/// Each with its related places and its fixes below it.
void print(const Problems& problems, Stream stream);

/// Rows with their columns aligned.
void printTable(const QList<QStringList>& rows);

/// A row for each item, after the word of its group; or a list under each word.
void printGroups(const QList<std::pair<QString, QStringList>>& groups);
QJsonObject toJson(const QList<std::pair<QString, QStringList>>& groups);

/// A unified diff, or else a line that says that there is none.
void printDiff(const QByteArray& diff, bool json);

/// Rewrites one line of standard error, if that is a terminal.
void printProgress(int done, int total);

QJsonArray toJson(const Problems& problems);
QJsonArray toJson(const QList<Note>& notes);

/// A path below the current folder, without that folder.
QString shortened(const QString& path);

} // namespace cairn::cli
