#pragma once

#include "core/model/recipe.h"

namespace cairn {

/// A commit of one git repository.
struct Revision {
    QString root;
    QString commit;

    /// For a pull request that is part of the revision at which the repository is read.
    bool isMerged = false;

    bool operator==(const Revision&) const = default;
};

/// The commits and pull requests that a stack names, beside the revisions at which repositories
/// are listed. A RecipeSource can read every file that this gives. Nothing here uses the network.
///
/// A *project* is the name of a repository at its makers', such as "easybuild-easyconfigs". The
/// number of a pull request means something only within one project.
class RevisionSource {
public:
    virtual ~RevisionSource() = default;

    virtual bool hasCloneOf(const QString& project) const = 0;

    /// One result for each repository that has the revision, which is a commit or `pull/N/head`.
    /// If there is no clone of the project, every repository of recipes is tried.
    virtual QList<Revision> revisionsNamed(const QString& project, const QString& name) const = 0;

    /// True if one of the repositories that revisionsNamed() tries has a remote.
    virtual bool canFetchFor(const QString& project) const = 0;

    /// The commit that a file is from, unless its repository is listed at that very revision.
    virtual std::optional<Revision> unlistedRevisionOf(const RecipeFile& file) const = 0;

    /// At any depth.
    virtual QList<RecipeFile> filesNamedAt(const Revision& revision, const QString& name) const = 0;

    /// The files that a commit adds or changes, or that all commits of a pull request do.
    enum class Extent { Commit, PullRequest };
    virtual QList<RecipeFile> filesChangedBy(const Revision& revision, Extent extent) const = 0;
};

/// `pull/123/head`, which git reads as `refs/pull/123/head`.
inline QString pullRequestRevision(const QString& number) {
    return "pull/" + number + "/head";
}

} // namespace cairn
