// core/catalog: the files of an ordered list of repositories, and search over their recipes.
#pragma once

#include "core/catalog/clones.h"
#include "core/model/recipe_source.h"
#include "core/repo/repository.h"

#include <QHash>

namespace cairn {

/// The first repository takes precedence. Any file on disk can be read through a catalog,
/// whether or not a repository lists it.
class Catalog final : public RecipeSource {
public:
    using Repositories = QList<std::shared_ptr<const Repository>>;

    explicit Catalog(Repositories repositories = {});

    const Repositories& repositories() const { return m_repositories; }
    void prepend(const std::shared_ptr<const Repository>& repository);
    void append(const std::shared_ptr<const Repository>& repository);

    /// Replaces the repository that has the same folder. Returns false if no repository has it.
    bool replace(const std::shared_ptr<const Repository>& repository);

    /// Returns the file at the revision at which this catalog reads the file's repository.
    RecipeFile counterpartOf(RecipeFile file) const;

    /// Sets the unsaved text of a file. If the file does not exist yet, a search by name finds the
    /// draft before any other file of that name.
    void setDraft(const RecipeFile& file, const QByteArray& bytes);

    const Clones& clones() const { return m_clones; }
    void setToolClones(const QList<Clones::Clone>& clones) { m_clones.ofTools = clones; }
    void pin(const PinnedRevisions& revisions) { m_clones.pins = revisions; }

    /// The file that a Location names.
    RecipeFile fileWithId(const QString& id) const;

    QList<std::shared_ptr<const Listing>> listings() const override;
    QList<RecipeFile> filesNamed(const QString& name) const override;
    QList<RecipeFile> filesStartingWith(const QString& start) const override;
    const RevisionSource& revisions() const override { return m_clones; }
    bool contains(const RecipeFile& file) const override;
    Result<QByteArray> read(const RecipeFile& file, qint64 limit = maxFileSize) const override;
    Result<QByteArray> contentId(const RecipeFile& file) const override;
    QString commitOf(const RecipeFile& file) const override;
    bool isDraft(const RecipeFile& file) const override;
    QList<RecipeFile> drafts() const override;
    std::shared_ptr<const RecipeSource> withDraft(const RecipeFile& file,
                                                  const QByteArray& bytes) const override;
    Result<std::shared_ptr<const RecipeSource>>
    withRepository(const QString& folder, const QString& revision) const override;
    std::shared_ptr<const RecipeSource> withoutRepository(const QString& folder) const override;

private:
    struct RecentListings;
    struct UnsavedText {
        QByteArray bytes;
        QByteArray contentId;
    };

    void noteClones();
    QByteArray blobIdOf(const RecipeFile& file) const;
    const Repository* revisionWith(const RecipeFile& file) const;

    Repositories m_repositories;
    Clones m_clones;
    QHash<QString, UnsavedText> m_drafts;
    QMap<QString, RecipeFile> m_unwritten; ///< The drafts of files that do not exist yet, by name.
    std::shared_ptr<RecentListings> m_recent; ///< All copies of a catalog share it.
};

} // namespace cairn
