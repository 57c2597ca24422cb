#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <memory>
#include <mutex>

struct git_repository;
struct git_tree_entry;

namespace cairn {

/// The objects and references of a git repository. Ids are 20 raw bytes. Thread-safe.
class GitRepository {
public:
    struct Child {
        /// A submodule whose commit is at hand is a folder.
        enum class Kind { File, Folder, Link, AbsentSubmodule };

        QString name;
        QByteArray id;
        Kind kind;

        bool isTree() const { return kind == Kind::Folder; }
    };

    /// Decides by the folder's contents, since a mirror's configuration may not say that it is
    /// bare.
    static bool isBare(const QString& folder);

    /// The folder may be anywhere inside a work tree.
    static Result<std::shared_ptr<GitRepository>> open(const QString& folder);
    GitRepository(git_repository* handle, QString folder);
    ~GitRepository();
    Q_DISABLE_COPY_MOVE(GitRepository)

    /// The tree of the opened folder, at anything that `git rev-parse` accepts.
    Result<QByteArray> treeAt(const QString& revision);

    /// Returns the id of the revision's commit in hexadecimal, or an empty string.
    QString commitAt(const QString& revision);

    Result<QList<Child>> children(const QByteArray& treeId);

    /// True once a listing has met a submodule. Only from then on can its objects be read.
    bool hasMetSubmodule();

    Result<QByteArray> blob(const QByteArray& id, qint64 limit);

    /// What a path from the opened folder leads to at a revision, through links and submodules.
    /// Nothing if there is no such file, or if a link leaves the repository.
    std::optional<Child> entryAt(const QString& revision, const QString& path);

    /// The id of the file that entryAt() finds, or nothing.
    QByteArray blobIdAt(const QString& revision, const QString& path);

    /// True if `revision` is the commit, or has it in its history.
    bool reaches(const QString& revision, const QString& commit);

    /// Returns the commit at which `head` forked from the default branch, or the commit of the
    /// default branch that was last merged into `head`. Empty if the two share no history.
    QString forkPointOf(const QString& head);

    /// The files that are new or different in `to`. An unknown `from` stands for an empty tree.
    QStringList pathsChanged(const QString& from, const QString& to);

    QStringList remoteUrls();

    /// The names below a prefix such as "refs/tags/".
    QStringList references(const QString& prefix);

    /// Returns the tags, with the tag of the newest commit first.
    QStringList tagsByAge();

private:
    Child childOf(const git_tree_entry* entry);
    std::optional<Child> childNamed(const QByteArray& treeId, const QString& name);

    bool m_knowsSubmodules = false;
    std::recursive_mutex m_mutex;
    git_repository* m_handle;
    QString m_folder;
};

} // namespace cairn
