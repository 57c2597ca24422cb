#include "core/workspace/repositories.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QDir>

namespace cairn {
namespace {

using Entry = Repositories::Entry;

Catalog openAll(QList<Entry>& entries) {
    Catalog::Repositories opened;
    for (Entry& entry : entries) {
        if (!entry.repository) {
            const auto repository = openRepository(entry.settings);
            entry.repository = repository.value_or(nullptr);
            entry.problems =
                repository ? entry.repository->problems() : Problems{repository.error()};
            if (!entry.settings.demo)
                entry.revisions = Repository::revisionsOf(entry.settings.folder);
        }
        if (entry.repository)
            opened.append(entry.repository);
    }
    return Catalog(opened);
}

void readIndex(Entry& entry, const Snapshot& snapshot,
               const std::function<void(int, int)>& progress) {
    const QList<RecipeFile> files = snapshot.recipesIn(entry.repository);
    QList<Recipe> recipes;
    snapshot.describeAll(
        files, Ecosystem::Detail::Summary, [&](const QList<Result<Recipe>>& batch) {
            for (const Result<Recipe>& recipe : batch) {
                // One that cannot be read is listed all the same, since it is the one to open and
                // mend.
                const RecipeFile& file = files[recipes.size()];
                recipes.append(recipe ? *recipe
                                      : Recipe{.file = file,
                                               .name = file.name(),
                                               .description = recipe.error().message});
            }
            progress(static_cast<int>(recipes.size()), static_cast<int>(files.size()));
        });
    entry.index = std::make_shared<RecipeIndex>(recipes);
}

QString unusedName(const Configuration& configuration, const QString& folder) {
    const QString base = QDir(folder).dirName().replace(".git", "");
    QString name = base.isEmpty() ? "recipes" : base;
    for (int number = 2; findBy(configuration.repositories(), &RepositorySettings::name, name);
         ++number)
        name = compose("%1-%2", base, number);
    return name;
}

} // namespace

Result<Configuration> withOpenedRepository(const Configuration& configuration,
                                           RepositorySettings repository) {
    const auto opened = CAIRN_TRY(
        Repository::open(repository.folder, repository.revision, Repository::Reach::Nearby));
    if (repository.site && !opened->revision().isEmpty())
        return failure(
            "bad-setting",
            "The site's repository is written to, so it must be a folder or a work tree.");
    if (repository.name.isEmpty())
        repository.name = unusedName(configuration, repository.folder);
    return configuration.withRepository(repository);
}

Repositories::Repositories(Configuration configuration)
    : m_configuration(std::move(configuration)) {
    connect(&m_loading, &Background::finished, this, [this] { emit progress(0, 0); });
    reload();
}

const Entry* Repositories::holding(const RecipeFile& file) const {
    for (const Entry& entry : m_entries) {
        const Repository* repository = entry.repository.get();
        if (repository &&
            file.id().startsWith(RecipeFile{repository->folder(), repository->revision(), {}}.id()))
            return &entry;
    }
    return nullptr;
}

const Entry* Repositories::site() const {
    return findBy(m_entries, [](const Entry& entry) { return entry.settings.site; }, true);
}

Result<> Repositories::configure(const Result<Configuration>& configuration) {
    CAIRN_TRY(CAIRN_TRY(configuration).save());
    m_configuration = *configuration;
    load(mapped(m_configuration.repositories(), [&](const RepositorySettings& settings) {
        const auto address = [](const Entry& e) {
            return std::pair(e.settings.folder, e.settings.revision);
        };
        const Entry* known = findBy(m_entries, address, address({settings}));
        Entry entry = known ? *known : Entry();
        entry.settings = settings;
        return entry;
    }));
    emit configured();
    return {};
}

void Repositories::reload(bool includingRevisions) {
    load(mapped(m_configuration.repositories(), [&](const RepositorySettings& settings) {
        const Entry* known = findBy(m_entries, &Entry::settings, settings);
        const bool inRevision =
            known && known->repository && !known->repository->revision().isEmpty();
        return inRevision && !includingRevisions ? *known : Entry{settings};
    }));
}

void Repositories::stopIndexing() {
    if (!m_open)
        return;
    m_loading.cancel();
    emit progress(0, 0);
}

void Repositories::load(QList<Entry> entries) {
    m_open = false;
    m_loading.run([this, entries, base = m_snapshot](const Background::Turn& turn) mutable {
        const Snapshot snapshot = base.withCatalog(openAll(entries));
        turn.publish([this, entries, snapshot] {
            m_entries = entries;
            m_snapshot = snapshot;
            m_open = true;
            emit opened();
        });
        for (qsizetype i = 0; i < entries.size(); ++i) {
            if (!entries[i].repository || entries[i].index)
                continue;
            readIndex(entries[i], snapshot.withStop(turn.stop), [&](int done, int total) {
                turn.publish([=, this] { emit progress(done, total); });
            });
            turn.publish([this, entries] {
                m_entries = entries;
                emit indexed();
            });
        }
    });
}

} // namespace cairn
