#pragma once

#include "core/easybuild/recipe/easyconfig_loader.h"

namespace cairn::easybuild {

/// A commit or a pull request that an option of an easystack's entry names.
struct RevisionOption {
    QString option;  ///< Such as "from-pr".
    QString project; ///< Upstream's easyconfigs, or its easyblocks.
    QString name;    ///< The revision's name, in the form that RevisionSource takes.

    static bool isRevisionOption(const QString& option);

    /// `from-pr` and `include-easyblocks-from-pr` may list several numbers.
    static Result<QList<RevisionOption>> parse(const QString& option, const QString& value);

    bool isForEasyblocks() const { return option.startsWith(u"include-"); }
    bool isPullRequest() const { return option.endsWith(u"-pr"); }

    /// "pull request 123", or "commit 1a2b3c4d"
    QString toText() const;

    /// Returns one Revision for each repository that has this commit or pull request.
    QList<Revision> find(const RevisionSource& source) const;

    /// Returns the problem to report when no repository has the revision. Its fix fetches the
    /// revision, or adds the repository.
    Problem missingProblem(const RevisionSource& source) const;

    /// The easyconfig of this name that `eb` would take from the revision.
    std::optional<RecipeFile> recipeIn(const Revision& revision, const QString& fileName,
                                       const RecipeSource& source) const;

    /// The easyblocks that the revision adds or changes.
    QList<RecipeFile> easyblocksIn(const Revision& revision, const RevisionSource& source) const;
};

} // namespace cairn::easybuild
