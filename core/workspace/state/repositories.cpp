#include "core/workspace/state/repositories.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"

namespace cairn {
namespace {

using Entry = Repositories::Entry;

Entry withRepository(Entry entry) {
    if (entry.repository)
        return entry;
    const auto repository = openRepository(entry.settings);
    entry.repository = repository.value_or(nullptr);
    entry.problems = repository ? entry.repository->problems() : Problems{repository.error()};
    if (!entry.settings.demo)
        entry.revisions = Repository::revisionsOf(entry.settings.folder);
    return entry;
}

QList<Entry> allOpened(const QList<Entry>& entries) {
    std::vector<Entry> all(entries.size());
    inParallel(entries.size(), entries.size(),
               [&](qsizetype place) { all[place] = withRepository(entries[place]); });
    return {all.begin(), all.end()};
}

} // namespace

Repositories::Repositories(Configuration configuration)
    : m_configuration(std::move(configuration)) {
    connect(&m_loading, &Background::finished, this, [this] { emit progress(0, 0); });
    reload();
}

QList<const RecipeIndex*> Repositories::indexes() const {
    return mapped(filtered(m_entries, &Entry::index), [](const Entry& e) { return e.index.get(); });
}

const Entry* Repositories::repositoryShadowing(const Recipe& recipe) const {
    for (const Entry& entry : m_entries) {
        if (const Recipe* first = entry.index ? entry.index->withKey(recipe.key()) : nullptr)
            return first->file.root == recipe.file.root ? nullptr : &entry;
    }
    return nullptr;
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

Result<> Repositories::configure(const Configuration::Change& change) {
    take(CAIRN_TRY(Configuration::update(change, m_configuration.path())));
    return {};
}

Result<> Repositories::reloadConfiguration() {
    const Configuration saved = CAIRN_TRY(Configuration::load(m_configuration.path()));
    if (saved.text() != m_configuration.text())
        take(saved);
    return {};
}

void Repositories::take(const Configuration& configuration) {
    m_configuration = configuration;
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
    m_progress.clear();
    m_loading.run(
        [this, wanted = std::move(entries), base = m_snapshot](const Background::Turn& turn) {
            const QList<Entry> all = allOpened(wanted);
            const Snapshot snapshot = base.withCatalog(
                Catalog(mapped(filtered(all, &Entry::repository), &Entry::repository)));
            turn.publish([this, all, snapshot] {
                m_entries = all;
                m_snapshot = snapshot;
                m_open = true;
                emit opened();
            });
            inParallel(all.size(), all.size(), [&](qsizetype place) {
                if (all[place].repository && !all[place].isRead)
                    index(place, all[place], snapshot.withStop(turn.stop), turn);
            });
        });
}

/// This runs off the window's thread, so it touches the members only in what it publishes.
void Repositories::index(qsizetype place, const Entry& entry, const Snapshot& snapshot,
                         const Background::Turn& turn) {
    const auto takeNames = [&](const std::shared_ptr<const RecipeIndex>& names) {
        turn.publish([=, this] {
            m_entries[place].index = names;
            emit indexed();
        });
    };
    const auto report = [&](int done, int total) {
        turn.publish([=, this] { takeProgress(place, done, total); });
    };
    turn.publish([this, place, read = indexOf(entry.repository, snapshot, {takeNames, report})] {
        m_entries[place].index = read.index;
        m_entries[place].isRead = true;
        m_entries[place].recipesRead = read.recipesRead;
        emit indexed();
    });
}

void Repositories::takeProgress(qsizetype place, int done, int total) {
    m_progress[place] = {done, total};
    int allDone = 0;
    int allTotal = 0;
    for (const auto& [ownDone, ownTotal] : std::as_const(m_progress)) {
        allDone += ownDone;
        allTotal += ownTotal;
    }
    emit progress(allDone, allTotal);
}

} // namespace cairn
