#pragma once

#include "core/model/recipe.h"

#include <QHash>

#include <functional>
#include <memory>
#include <stop_token>

struct git_repository;

namespace cairn {

class GitRepository;

/// The texts that files have had along the first parents of one revision.
///
/// Looking a path up in a large repository costs about a millisecond for each commit. So a walk
/// takes ever longer strides, and bisects the stride in which the text has changed. It can miss a
/// text that was soon reverted. Calls block. Not thread-safe.
class FileVersions {
public:
    /// A folder that is not in git has no versions. An empty revision means HEAD.
    FileVersions(const QString& folder, const QString& revision);

    /// Hands `take` each text of a file, newest first, until `take` returns false. A file that was
    /// moved to another folder is followed.
    void walk(QString path, const std::function<bool(const QByteArray&)>& take,
              const std::stop_token& stop);

private:
    /// The tree of the commit that is this many steps before the revision, if there is one.
    QByteArray treeAt(qsizetype age);
    QString pathBeforeMove(const QString& path, qsizetype age);
    QByteArray textAt(const QString& path, qsizetype age);

    QString m_folder;
    std::shared_ptr<git_repository> m_repository;
    std::shared_ptr<GitRepository> m_objects;
    QString m_nextCommit;
    QList<QByteArray> m_trees;               ///< By age, as far as they have been read.
    QHash<qsizetype, QStringList> m_removed; ///< The paths that a commit has removed, by its age.
};

/// What stays the same in the path of a recipe, wherever a repository keeps it. Spack's Package API
/// v2 has `py_numpy` and `_7zip` where v1 has `py-numpy` and `7zip`.
QString recipeKeyOf(const RecipeFile& file);

} // namespace cairn
