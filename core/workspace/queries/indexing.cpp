#include "core/workspace/queries/indexing.h"

#include "core/base/lists.h"
#include "core/reader/reader.h"
#include "core/workspace/queries/recipes.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QIODevice>
#include <QtEndian>

#include <array>

namespace cairn {
namespace {

/// To be raised with any change to what a summary says, or to how it is stored.
constexpr int indexFormat = 3;

/// Reading this many recipes takes too short a time to show their names first.
constexpr qsizetype readInAnInstant = 200;

constexpr std::array storedFields{&Recipe::name,        &Recipe::version,   &Recipe::flavour,
                                  &Recipe::description, &Recipe::homepage,  &Recipe::fileName,
                                  &Recipe::folder,      &Recipe::module,    &Recipe::toolchain,
                                  &Recipe::category,    &Recipe::extensions};

QByteArray digest(QByteArrayView bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1);
}

/// Any other summary may hold what the recipe has read from a file, if only in an error message.
bool isWorthKeeping(const Recipe& recipe) {
    return recipe.isReadable() && recipe.isLasting;
}

/// The summaries of one repository's recipes, as the cache keeps them.
struct Store {
    struct Entry {
        QByteArray stamp;
        Recipe recipe;
    };

    Cache& cache;
    QByteArray key;
    QByteArray maker;   ///< All but the recipes that the summaries depend on.
    QByteArray catalog; ///< The repositories that the generations were worked out with.
    QHash<QString, QString> generations;
    QList<Entry> entries;

    /// Leaves the store empty if the cache has no summaries by the same maker.
    void load() {
        const QByteArray bytes = cache.find({key}).first().value_or("");
        if (!bytes.startsWith(maker))
            return;
        QDataStream in(bytes);
        in.skipRawData(maker.size());
        qint64 count = 0;
        in >> catalog >> generations >> count;
        entries.reserve(count);
        // Neighbours have most of their texts in common, and share them in memory too.
        for (Entry entry; entries.size() < count; entries.append(entry)) {
            QByteArray text;
            in >> entry.stamp >> text;
            entry.recipe.file.path = QString::fromUtf8(text);
            for (const auto field : storedFields) {
                in >> text;
                if (!text.isNull())
                    entry.recipe.*field = QString::fromUtf8(text);
            }
        }
    }

    void save() const {
        QByteArray bytes = maker;
        QDataStream out(&bytes, QIODevice::Append);
        out << catalog << generations << qint64{entries.size()};
        Recipe last;
        for (Entry entry : entries) {
            if (!isWorthKeeping(entry.recipe))
                entry.recipe = {.file = entry.recipe.file};
            out << entry.stamp << entry.recipe.file.path.toUtf8();
            for (const auto field : storedFields) {
                const QString& text = entry.recipe.*field;
                out << (text == last.*field ? QByteArray() : text.isEmpty() ? "" : text.toUtf8());
            }
            last = entry.recipe;
        }
        cache.store({{key, bytes}});
    }
};

Store storeOf(const Repository& repository, const Snapshot& snapshot) {
    Store store{snapshot.reader()->cache(), "index of " + repository.folder().toUtf8(),
                digest(QByteArray::number(indexFormat) + snapshot.reader()->version() +
                       snapshot.facts().architecture.toUtf8() +
                       snapshot.facts().distribution.toUtf8())};
    store.load();
    return store;
}

QByteArray stampOf(const Catalog& catalog) {
    return mapped(catalog.repositories(),
                  [](const auto& repository) { return repository->stampOf(QList<RecipeFile>()); })
        .join();
}

} // namespace

Indexed indexOf(const std::shared_ptr<const Repository>& repository, const Snapshot& snapshot,
                const IndexingListener& listener) {
    Store store = storeOf(*repository, snapshot);
    const QList<Store::Entry> before = std::exchange(store.entries, {});
    store.entries.reserve(before.size());
    QHash<QString, const Store::Entry*> known;
    known.reserve(before.size());
    for (const Store::Entry& entry : before)
        known.insert(entry.recipe.file.path, &entry);
    QList<qsizetype> unread;
    for (const RecipeFile& file : recipesIn(snapshot, repository)) {
        const QByteArray stamp = repository->stampOf(file);
        const Store::Entry* old = known.value(file.path);
        const bool current = old && old->stamp == stamp && old->recipe.isReadable();
        if (!current)
            unread.append(store.entries.size());
        store.entries.emplace_back(stamp, current ? old->recipe : Recipe()).recipe.file = file;
    }

    if (listener.takeNames && unread.size() > readInAnInstant) {
        const auto summaryOf = [](const Store::Entry& entry) {
            return entry.recipe.isReadable() ? entry.recipe : guessedFromName(entry.recipe.file);
        };
        listener.takeNames(std::make_shared<RecipeIndex>(mapped(store.entries, summaryOf)));
    }

    Indexed result;
    const auto files = mapped(unread, [&](qsizetype i) { return store.entries[i].recipe.file; });
    describeAll(
        snapshot, files, RecipeFormat::Detail::Summary, [&](const QList<Result<Recipe>>& batch) {
            for (const Result<Recipe>& read : batch) {
                Recipe& recipe = store.entries[unread[result.recipesRead++]].recipe;
                recipe = read ? *read
                              : Recipe{.file = recipe.file,
                                       .name = recipe.file.title(),
                                       .description =
                                           result.unreadable.emplace_back(read.error()).message};
            }
            if (listener.progress)
                listener.progress(static_cast<int>(result.recipesRead),
                                  static_cast<int>(files.size()));
        });

    QList<Recipe> recipes = mapped(store.entries, &Store::Entry::recipe);
    const QByteArray catalog = stampOf(snapshot.catalog());
    const bool hasNews =
        std::ranges::any_of(unread, [&](qsizetype i) { return isWorthKeeping(recipes[i]); });
    if (store.catalog != catalog || recipes.size() != before.size() || hasNews) {
        store.catalog = catalog;
        store.generations = generationsOf(snapshot, recipes);
        if (!snapshot.context().stop.stop_requested())
            store.save();
    }
    result.index = std::make_shared<RecipeIndex>(std::move(recipes), store.generations);
    return result;
}

QList<Shadow> shadowsAmong(const QList<const RecipeIndex*>& indexes) {
    QList<Shadow> shadows;
    for (qsizetype later = 1; later < indexes.size(); ++later) {
        for (const Recipe& recipe : indexes[later]->recipes()) {
            const QString key = recipe.key();
            const auto earlier = std::ranges::find_if(
                indexes, [&](const RecipeIndex* index) { return index->withKey(key); });
            if (*earlier != indexes[later])
                shadows.append(Shadow{(*earlier)->withKey(key), &recipe});
        }
    }
    return shadows;
}

} // namespace cairn
