#pragma once

#include "core/base/files.h"
#include "core/model/recipe.h"
#include "core/model/revision_source.h"

#include <memory>

namespace cairn {

/// The names of one repository's files at one moment.
class Listing {
public:
    virtual ~Listing() = default;

    /// Files are sorted by name. Among files with the same name, the shallowest comes first.
    virtual QList<RecipeFile> filesStartingWith(QStringView start) const = 0;
    virtual QList<RecipeFile> filesNamed(QStringView name) const = 0;

    /// Lists a folder at any depth. `folder` is a path from the root that ends in a slash.
    virtual QList<RecipeFile> filesBelow(QStringView folder) const = 0;

    /// Returns a stamp that changes whenever the content of any of the files changes. No file is
    /// read.
    virtual QByteArray stampOf(const QList<RecipeFile>& files) const = 0;
};

/// The files of an ordered list of repositories. Immutable, and safe to share between threads.
class RecipeSource {
public:
    virtual ~RecipeSource() = default;

    /// Returns the listings in order of precedence. Successive RecipeSources share the listings
    /// that have not changed.
    virtual QList<std::shared_ptr<const Listing>> listings() const = 0;

    /// Returns the files with this name at any depth, in order of precedence.
    virtual QList<RecipeFile> filesNamed(const QString& name) const = 0;

    /// Returns the files whose names have this prefix, sorted by repository and then by name.
    virtual QList<RecipeFile> filesStartingWith(const QString& start) const = 0;

    virtual const RevisionSource& revisions() const = 0;

    virtual bool contains(const RecipeFile& file) const = 0;
    virtual Result<QByteArray> read(const RecipeFile& file, qint64 limit = maxFileSize) const = 0;

    /// The git blob id of the content. Reads nothing if the file is in a git revision.
    virtual Result<QByteArray> contentId(const RecipeFile& file) const = 0;

    /// The commit that has this very text of the file. Empty if the file is edited, or not in git.
    virtual QString commitOf(const RecipeFile& file) const = 0;

    /// The commit of a recipe, unless one of the files that go with it has been edited since.
    QString commitOfAll(const RecipeFile& recipe, const QList<RecipeFile>& companions) const {
        const QString commit = commitOf(recipe);
        const auto differs = [&](const RecipeFile& file) {
            return file.root == recipe.root && commitOf(file) != commit;
        };
        return commit.isEmpty() || std::ranges::any_of(companions, differs) ? QString() : commit;
    }

    /// True if read() gives text that has not been saved.
    virtual bool isDraft(const RecipeFile& file) const = 0;
    virtual QList<RecipeFile> drafts() const = 0;

    /// Returns a copy of this source in which one file has other content. The copy is cheap.
    virtual std::shared_ptr<const RecipeSource> withDraft(const RecipeFile& file,
                                                          const QByteArray& bytes) const = 0;

    /// Returns a copy of this source that also lists a folder, after its own repositories.
    virtual Result<std::shared_ptr<const RecipeSource>>
    withRepository(const QString& folder, const QString& revision) const = 0;

    /// Returns a copy of this source that lacks the repository in a folder.
    virtual std::shared_ptr<const RecipeSource> withoutRepository(const QString& folder) const = 0;
};

} // namespace cairn
