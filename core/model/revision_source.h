#pragma once

#include "core/model/recipe.h"

namespace cairn {

/// A commit of one git repository.
struct Revision {
    QString root;
    QString commit;

    /// True for a pull request that is merged into the revision at which the repository is read.
    bool isMerged = false;

    bool operator==(const Revision&) const = default;
};

/// Gives access to the commits and pull requests that a stack names, in addition to the revisions
/// at which repositories are listed. A RecipeSource can read every file returned here. Nothing here
/// uses the network.
///
/// A *project* is the upstream name of a repository, such as "easybuild-easyconfigs". The number of
/// a pull request is unique only within one project.
class RevisionSource {
public:
    virtual ~RevisionSource() = default;

    virtual bool hasCloneOf(const QString& project) const = 0;

    /// One result for each repository that has the revision, which is a commit or `pull/N/head`.
    /// If there is no clone of the project, every repository of recipes is tried.
    virtual QList<Revision> revisionsNamed(const QString& project, const QString& name) const = 0;

    /// True if one of the repositories that revisionsNamed() tries has a remote.
    virtual bool canFetchFor(const QString& project) const = 0;

    /// Returns the commit that a file is from, or nothing if the file's repository is listed at
    /// that revision.
    virtual std::optional<Revision> unlistedRevisionOf(const RecipeFile& file) const = 0;

    /// Returns the revision's files with this name, at any depth.
    virtual QList<RecipeFile> filesNamedAt(const Revision& revision, const QString& name) const = 0;

    /// Selects the files that one commit adds or changes, or the files of a whole pull request.
    enum class Extent { Commit, PullRequest };
    virtual QList<RecipeFile> filesChangedBy(const Revision& revision, Extent extent) const = 0;
};

/// `pull/123/head`, which git reads as `refs/pull/123/head`.
inline QString pullRequestRevision(const QString& number) {
    return "pull/" + number + "/head";
}

} // namespace cairn
