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
        /// Lists two levels, or three below a letter folder such as `z/`. Use it for a folder that
        /// may be a home folder.
        Nearby,
    };

    /// A plain folder or a work tree is read from disk, and a bare repository is read at HEAD,
    /// unless a revision is given. Opening walks the tree once, and reads no file.
    static Result<std::shared_ptr<const Repository>>
    open(const QString& folder, const QString& revision = {}, Reach reach = Reach::Everything);

    /// Lists the same folder at another revision. If this listing is of a revision too, only the
    /// trees that differ between the two are read.
    Result<std::shared_ptr<const Repository>> at(const QString& revision) const;

    /// This listing of a folder on disk, without the files that are below another folder.
    std::shared_ptr<const Repository> without(const QString& folder) const;

    /// Splits `DIR[@REV]`. A folder whose name holds an @ is taken as a folder.
    static std::pair<QString, QString> splitAddress(const QString& address);

    /// Checks that the revision exists, without listing its files. An empty revision always
    /// succeeds.
    static Result<> checkRevision(const QString& folder, const QString& revision);

    /// The branches, the pull requests that were fetched, and the tags, newest name first.
    /// Empty for a plain folder.
    static QStringList revisionsOf(const QString& folder);

    const QString& folder() const { return m_folder; }
    const QString& revision() const { return m_revision; }

    /// The commit of the revision, or the HEAD of a work tree. Empty for a plain folder.
    QString commit() const;

    /// Gives access to the repository's other commits, which a stack may name.
    const std::shared_ptr<Commits>& commits() const { return m_commits; }

    /// Reports the folders, links and submodules that could not be listed.
    const Problems& problems() const { return m_problems; }

    QList<RecipeFile> filesStartingWith(QStringView start) const override;
    QList<RecipeFile> filesNamed(QStringView name) const override;
    QList<RecipeFile> filesBelow(QStringView folder) const override;
    QByteArray stampOf(const QList<RecipeFile>& files) const override;

    /// Returns a stamp that changes whenever the file's content changes, without reading the file.
    QByteArray stampOf(const RecipeFile& file) const;

    /// A path that a tag has and this listing lacks, with the newest such tag. The first call of
    /// retiredFiles() walks every tree that differs between the tags.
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

    std::shared_ptr<Repository> emptyAt(const QString& revision, const QByteArray& treeId) const;
    void listRevision();

    /// Leaves out what the tree `otherId` has too.
    void listTree(const QByteArray& treeId, const QString& path, const QByteArray& otherId = {});
    void listLink(const QString& path);
    void leaveOut(const QString& path, const QString& message);
    QString fixedRevision() const;
    std::span<const Entry> entriesNamed(QStringView name) const;
    const Entry* entryAt(const QString& path) const;
    QList<RecipeFile> filesOf(std::span<const Entry> entries) const;

    QString m_folder;
    QString m_revision;
    std::shared_ptr<GitRepository> m_git;
    std::shared_ptr<Commits> m_commits;
    QByteArray m_treeId;
    std::vector<Entry> m_entries;
    QStringList m_linkedFolders;
    bool m_hasLinks = false;
    Problems m_problems;
    mutable std::once_flag m_commitKnown;
    mutable QString m_commit;
    mutable std::once_flag m_retiredKnown;
    mutable QList<Retired> m_retired;
};

} // namespace cairn
