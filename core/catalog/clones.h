#pragma once

#include "core/model/ecosystem.h"
#include "core/repo/commits.h"

namespace cairn {

/// The git repositories that are searched for the commits and pull requests that a stack names.
/// They are the recipe repositories and the clones that managed tools come from.
class Clones final : public RevisionSource {
public:
    struct Clone {
        std::shared_ptr<Commits> commits;
        QString revision; ///< The revision at which the clone is read. Empty for a work tree.
    };

    QList<Clone> ofRecipes;
    QList<Clone> ofTools;
    /// A pinned revision resolves to its pinned commit, even if the revision has moved since.
    PinnedRevisions pins;

    /// The repositories that a revision of the project may be in, and may be fetched into.
    QList<Clone> candidatesFor(const QString& project) const;

    /// Returns the commits of the clone that holds the file. Returns null unless
    /// unlistedRevisionOf() has a result for the file.
    Commits* holding(const RecipeFile& file) const;

    bool hasCloneOf(const QString& project) const override;
    QList<Revision> revisionsNamed(const QString& project, const QString& name) const override;
    bool canFetchFor(const QString& project) const override;
    std::optional<Revision> unlistedRevisionOf(const RecipeFile& file) const override;
    QList<RecipeFile> filesNamedAt(const Revision& revision, const QString& name) const override;
    QList<RecipeFile> filesChangedBy(const Revision& revision, Extent extent) const override;

private:
    QList<Clone> clonesOf(const QString& project) const;
    const Clone* cloneIn(const QString& folder) const;
};

} // namespace cairn
