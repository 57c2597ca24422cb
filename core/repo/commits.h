#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QSet>

#include <memory>
#include <mutex>

namespace cairn {

class GitRepository;

/// The files of one git repository at any number of commits. A stack may name a hundred commits
/// whose trees are nearly the same, so each tree is walked once for all commits. The repository is
/// opened on first use. A folder that is not a git repository has no commits. Thread-safe.
class Commits {
public:
    /// Without a `project`, the names of the folder and of its remotes say what it is a clone of.
    explicit Commits(QString folder, QString project = {})
        : m_folder(std::move(folder)), m_project(std::move(project)) {}

    const QString& folder() const { return m_folder; }
    bool isCloneOf(const QString& project);
    bool hasRemote();

    /// Returns the full id of the revision's commit, or an empty string.
    QString commitAt(const QString& revision);

    /// True if the history of `revision` has the commit.
    bool reaches(const QString& revision, const QString& commit);

    QStringList pathsNamed(const QString& commit, const QString& name);
    QStringList pathsChangedByCommit(const QString& commit);
    QStringList pathsChangedByPullRequest(const QString& head);

    /// Empty if the commit has no such file.
    QByteArray blobId(const QString& commit, const QString& path);
    Result<QByteArray> read(const QString& commit, const QString& path, qint64 limit);

private:
    GitRepository* opened();
    QByteArray treeOf(const QString& commit);
    void index(const QByteArray& tree, const QString& folder);

    const QString m_folder;
    const QString m_project;
    std::recursive_mutex m_mutex;
    std::shared_ptr<GitRepository> m_git;
    bool m_hasTriedToOpen = false;

    QHash<QString, QByteArray> m_trees; ///< By commit.
    /// Each tree that has been indexed, with its path.
    QSet<std::pair<QByteArray, QString>> m_indexed;
    QHash<QString, QStringList> m_paths; ///< By file name, in any of those trees.
    QHash<std::pair<QString, QString>, QByteArray> m_blobIds; ///< By commit and path.
    QHash<std::pair<QString, QString>, bool> m_reached;       ///< By both commits.
};

} // namespace cairn
