#pragma once

#include "core/base/result.h"
#include "core/model/recipe.h"

#include <QDateTime>

#include <stop_token>

struct git_commit;

namespace cairn {

struct Commit {
    QString id;
    QString author;
    QDateTime time;
    QString summary;

    static Commit of(git_commit* commit);
};

/// Returns the commits that changed a file, newest first, simplified as by `git log -- FILE`. The
/// list ends with the commit that added the file. For a file on disk, the search starts at HEAD.
Result<QList<Commit>> historyOf(const RecipeFile& file, const std::stop_token& stop = {});

/// Returns the newest commits of a repository's current branch, newest first.
Result<QList<Commit>> latestCommitsIn(const QString& folder, qsizetype most);

/// Returns the text of the file at another revision. Empty if that revision has no such file.
Result<QByteArray> readAt(const RecipeFile& file, const QString& revision);

} // namespace cairn
