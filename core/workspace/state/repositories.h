#pragma once

#include "core/workspace/queries/indexing.h"
#include "core/workspace/state/background.h"

namespace cairn {

/// The configured repositories, opened and indexed in the background.
class Repositories : public QObject {
    Q_OBJECT

public:
    struct Entry {
        RepositorySettings settings;
        QStringList revisions;
        std::shared_ptr<const Repository> repository; ///< Null if opening failed.
        Problems problems;                            ///< Repository and recipe problems.
        std::shared_ptr<const RecipeIndex> index;     ///< Null until it can be searched.
        bool isRead = false;       ///< Until then, the index knows some recipes only by name.
        qsizetype recipesRead = 0; ///< See Indexed::recipesRead.
    };

    explicit Repositories(Configuration configuration);

    const Configuration& configuration() const { return m_configuration; }
    const QList<Entry>& entries() const { return m_entries; }

    /// The repositories as they were last opened, with no drafts.
    const Snapshot& snapshot() const { return m_snapshot; }
    bool isOpen() const { return m_open; }
    bool isBusy() const { return m_loading.isBusy(); }

    /// Returns the indexes that are ready, in the order of the repositories.
    QList<const RecipeIndex*> indexes() const;

    /// Returns the earlier repository whose recipe shadows this recipe, or null.
    const Entry* repositoryShadowing(const Recipe& recipe) const;

    const Entry* holding(const RecipeFile& file) const;
    const Entry* site() const;
    bool isDemo(const RecipeFile& file) const {
        return holding(file) && holding(file)->settings.demo;
    }

    /// Changes the configuration, and opens the repositories whose folder or revision is new.
    Result<> configure(const Configuration::Change& change);

    /// Takes the configuration from its file, if another program has changed that.
    Result<> reloadConfiguration();

    /// Lists the repositories' files again. Repositories that are read at a git revision are
    /// skipped unless `includingRevisions` is set.
    void reload(bool includingRevisions = true);

    /// Stops indexing. Recipes that have not been read yet stay known only by name.
    void stopIndexing();

signals:
    void configured();
    void opened();
    void indexed();
    void progress(int done, int total);

private:
    void take(const Configuration& configuration);
    void load(QList<Entry> entries);
    void index(qsizetype place, const Entry& entry, const Snapshot& snapshot,
               const Background::Turn& turn);
    void takeProgress(qsizetype place, int done, int total);

    Configuration m_configuration;
    QList<Entry> m_entries;
    Snapshot m_snapshot;
    bool m_open = false;
    QHash<qsizetype, std::pair<int, int>> m_progress; ///< For each repository that is being read.
    Background m_loading{this};
};

} // namespace cairn
