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
        std::shared_ptr<const Repository> repository; ///< Null if it did not open.
        Problems problems;                            ///< Of the repository, or of single recipes.
        std::shared_ptr<const RecipeIndex> index;     ///< Null until it has been read.
        qsizetype recipesRead = 0;                    ///< As in Indexed.
    };

    explicit Repositories(Configuration configuration);

    const Configuration& configuration() const { return m_configuration; }
    const QList<Entry>& entries() const { return m_entries; }

    /// The repositories as they were last opened, with no drafts.
    const Snapshot& snapshot() const { return m_snapshot; }
    bool isOpen() const { return m_open; }
    bool isBusy() const { return m_loading.isBusy(); }

    /// Of those that have been read, in order.
    QList<const RecipeIndex*> indexes() const;

    /// The earlier repository that has a recipe in the place of this one, if any does.
    const Entry* shadowing(const Recipe& recipe) const;

    const Entry* holding(const RecipeFile& file) const;
    const Entry* site() const;
    bool isDemo(const RecipeFile& file) const {
        return holding(file) && holding(file)->settings.demo;
    }

    /// Saves a changed configuration, and reopens what it has changed.
    Result<> configure(const Result<Configuration>& configuration);

    /// Lists the files again, of all repositories or only of those on disk.
    void reload(bool includingRevisions = true);

    /// Leaves the browser without the recipes that have not been read yet.
    void stopIndexing();

signals:
    void configured();
    void opened();
    void indexed();
    void progress(int done, int total);

private:
    void load(QList<Entry> entries);

    Configuration m_configuration;
    QList<Entry> m_entries;
    Snapshot m_snapshot;
    bool m_open = false;
    Background m_loading{this};
};

} // namespace cairn
