#include "core/workspace/state/repositories.h"

#include "core/base/lists.h"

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
    m_configuration = CAIRN_TRY(Configuration::update(change, m_configuration.path()));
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
            const Indexed read = indexOf(
                entries[i].repository, snapshot.withStop(turn.stop), [&](int done, int total) {
                    turn.publish([=, this] { emit progress(done, total); });
                });
            entries[i].index = read.index;
            entries[i].recipesRead = read.recipesRead;
            turn.publish([this, entries] {
                m_entries = entries;
                emit indexed();
            });
        }
    });
}

} // namespace cairn
