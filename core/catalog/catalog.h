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

    /// Puts it in the place of the one with the same folder. False if there is none.
    bool replace(const std::shared_ptr<const Repository>& repository);

    /// The same path in the repository of the same folder, at whichever revision that is here.
    RecipeFile counterpartOf(RecipeFile file) const;

    /// A draft of a file that does not exist yet is found by its name, before any other.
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

private:
    void noteClones();
    QByteArray blobIdOf(const RecipeFile& file) const;
    const Repository* revisionWith(const RecipeFile& file) const;

    Repositories m_repositories;
    Clones m_clones;
    QHash<QString, QByteArray> m_drafts;
    QMap<QString, RecipeFile> m_unwritten; ///< By name.
};

} // namespace cairn
