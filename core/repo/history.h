#pragma once

#include "core/base/result.h"
#include "core/model/recipe.h"

#include <QDateTime>

#include <stop_token>

namespace cairn {

struct Commit {
    QString id;
    QString author;
    QDateTime time;
    QString summary;
};

/// The commits that changed a file, newest first, as `git log -- FILE` simplifies them. It ends
/// with the one that added the file. For a file on disk, it starts at HEAD.
Result<QList<Commit>> historyOf(const RecipeFile& file, const std::stop_token& stop = {});

/// The text of the same path at another revision. Empty if that has no such file.
Result<QByteArray> readAt(const RecipeFile& file, const QString& revision);

} // namespace cairn
