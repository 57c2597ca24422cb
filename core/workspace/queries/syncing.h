#pragma once

#include "core/repo/branch.h"
#include "core/repo/remote.h"
#include "core/workspace/queries/bisect_question.h"

/// The functions here clone and fetch repositories, and report their git status. Calls block.
namespace cairn {

struct RepositoryPreset {
    QString name;
    QString title;
    QString url;

    /// Files that upstream has and a site's own recipes do not. Each is the end of a folder's path,
    /// and the start of a file's name.
    QList<std::pair<QString, QString>> landmarks;

    /// True if the catalog has upstream's recipes, under any name and from any address.
    bool isIn(const Catalog& catalog) const;

    static const QList<RepositoryPreset>& all();
};

/// `address` is `DIR[@REV]`, a URL or a preset's name. A URL or preset is cloned into Cairn's data
/// folder. `wanted` may give a name, and may mark the repository as the site's. Only a clone of the
/// site's repository gets a work tree.
Result<RepositorySettings> obtainRepository(const QString& address, RepositorySettings wanted,
                                            const Configuration& configuration,
                                            const Transfer& transfer);

/// Fetches a commit or a pull request that a stack names into the first clone that can have it.
Result<> fetchRevision(const RevisionFetch& wanted, const Catalog& catalog,
                       const Transfer& transfer);

/// Returns git's name for a revision that the user wants to browse. `pull/N` is a pull request,
/// which is fetched if the repository does not have it yet.
Result<QString> obtainRevision(const QString& folder, const QString& typed,
                               const Transfer& transfer);

/// The branch and the uncommitted changes of a repository.
struct RepositoryStatus {
    RepositorySettings settings;
    std::optional<Branch> branch; ///< Absent for a plain folder.
    QList<FileChange> changes;    ///< Empty unless the repository is read from disk.
    bool isWorkTree = false;      ///< It is in git, and is read from disk.
    QStringList branches;         ///< The branches that a work tree can switch to.
    QString pushUrl;

    static RepositoryStatus of(const RepositorySettings& settings);

    bool canFetch() const { return branch && branch->hasRemote; }
    bool isBehind() const { return branch && branch->behind > 0; }

    /// Returns text such as "main, 2 commits behind origin/main".
    QString toText() const;

    bool operator==(const RepositoryStatus&) const = default;
};

/// Returns the targets as they would be after these repositories took in the fetched commits.
Result<Targets> withFetched(Targets targets, const QList<RepositorySettings>& repositories);

/// Where each repository that is behind has parted from its upstream, and where the upstream is
/// now. `before` must have been asked for its commits before the fetch.
QList<CommitRange> fetchedRanges(const Catalog& before,
                                 const QList<RepositorySettings>& repositories);

} // namespace cairn
