// core/repo: recipe repositories. libgit2 and its handles stop here.
#pragma once

#include "core/model/recipe_source.h"
#include "core/repo/commits.h"

#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace cairn {

class GitRepository;

/// The list of a repository's files at the moment when it was opened. Safe to share between
/// threads. Hidden files and folders are left out.
class Repository final : public Listing {
public:
    enum class Reach {
        Everything,
        Nearby, ///< Two levels, or three below a letter's folder: for folders that may be a home.
    };

    /// A plain folder or a work tree is read from disk unless a revision is given. A bare
    /// repository is read at HEAD unless one is. Costs one walk of the tree, and reads no file.
    static Result<std::shared_ptr<const Repository>>
    open(const QString& folder, const QString& revision = {}, Reach reach = Reach::Everything);

    /// Splits `DIR[@REV]`. A folder whose name holds an @ is taken as a folder.
    static std::pair<QString, QString> splitAddress(const QString& address);

    /// Fails as open() would, and lists nothing. No revision at all will always do.
    static Result<> hasRevision(const QString& folder, const QString& revision);

    /// The branches, the pull requests that were fetched, and the tags, newest name first.
    /// Empty for a plain folder.
    static QStringList revisionsOf(const QString& folder);

    const QString& folder() const { return m_folder; }
    const QString& revision() const { return m_revision; }

    /// The commit of the revision, or the HEAD of a work tree. Empty for a plain folder.
    QString commit() const;

    /// Its other commits, for a stack that names some.
    const std::shared_ptr<Commits>& commits() const { return m_commits; }

    /// The folders that could not be listed. Each costs only the files in it.
    const Problems& problems() const { return m_problems; }

    QList<RecipeFile> filesStartingWith(QStringView start) const override;
    QList<RecipeFile> filesNamed(QStringView name) const override;
    QList<RecipeFile> filesBelow(QStringView folder) const override;
    QByteArray stampOf(const QList<RecipeFile>& files) const override;

    /// Changes whenever the content of this one file does. Does not read it.
    QByteArray stampOf(const RecipeFile& file) const;

    /// The paths that tags have and this listing has not, each with the newest such tag. The
    /// first call walks every tree that differs between the tags.
    struct Retired {
        QString path;
        QString tag;
    };
    const QList<Retired>& retiredFiles() const;

    /// Empty unless the path is in a revision.
    QByteArray blobId(const QString& path) const;
    Result<QByteArray> readBlob(const QString& path, qint64 limit) const;

private:
    struct Entry {
        Entry(QString fullPath, QByteArray id = {});
        QStringView name() const { return QStringView(path).sliced(nameStart); }
        auto rank() const { return std::tuple(name(), depth, QStringView(path)); }

        QString path;
        qsizetype nameStart;
        qsizetype depth;
        QByteArray blobId;
    };

    void listFolder(const QString& path, int levels);
    void listTree(const QByteArray& treeId, const QString& path);
    std::span<const Entry> entriesNamed(QStringView name) const;
    const Entry* entryAt(const QString& path) const;
    QList<RecipeFile> filesOf(std::span<const Entry> entries) const;

    QString m_folder;
    QString m_revision;
    std::shared_ptr<GitRepository> m_git;
    std::shared_ptr<Commits> m_commits;
    QByteArray m_treeId;
    std::vector<Entry> m_entries;
    Problems m_problems;
    mutable std::once_flag m_commitKnown;
    mutable QString m_commit;
    mutable std::once_flag m_retiredKnown;
    mutable QList<Retired> m_retired;
};

} // namespace cairn
