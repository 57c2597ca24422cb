#pragma once

#include "core/repo/branch.h"
#include "core/repo/remote.h"
#include "core/workspace/queries/comparing.h"

/// The configured repositories against their remotes and their own commits. Calls block.
namespace cairn {

struct Preset {
    QString name;
    QString title;
    QString url;

    static const QList<Preset>& all();
};

/// Takes `DIR[@REV]`, or else a URL or a preset's name, and clones what is not here yet into
/// Cairn's data folder. `wanted` may give a name, and say that it is the site's, which alone is
/// checked out.
Result<RepositorySettings> obtainRepository(const QString& address, RepositorySettings wanted,
                                            const Configuration& configuration,
                                            const Transfer& transfer);

/// Fetches a commit or a pull request that a stack names into the first clone that can have it.
Result<> fetchRevision(const RevisionFetch& wanted, const Catalog& catalog,
                       const Transfer& transfer);

/// Gives the name under which git knows a revision that is to be browsed. `pull/N` is a pull
/// request, which is fetched if the repository does not have it yet.
Result<QString> obtainRevision(const QString& folder, const QString& typed,
                               const Transfer& transfer);

/// How a repository stands in git.
struct RepositoryStatus {
    RepositorySettings settings;
    std::optional<Branch> branch; ///< Absent for a plain folder.
    QList<FileChange> changes;    ///< None unless it is read from disk.

    static RepositoryStatus of(const RepositorySettings& settings);

    bool canFetch() const { return branch && branch->hasRemote; }
    bool isBehind() const { return branch && branch->behind > 0; }

    /// "main, 2 behind origin/main"
    QString toText() const;

    bool operator==(const RepositoryStatus&) const = default;
};

/// The targets as they would be once these repositories had taken in what has been fetched.
Result<Targets> withFetched(Targets targets, const QList<RepositorySettings>& repositories);

} // namespace cairn
