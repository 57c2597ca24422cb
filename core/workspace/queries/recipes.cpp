#include "core/workspace/queries/recipes.h"

#include "core/base/lists.h"
#include "core/reader/reader.h"

#include <future>

namespace cairn {
namespace {

template <typename Answer>
void readInBatches(const Snapshot& snapshot, const QList<RecipeFile>& files, const auto& read,
                   const BatchTaker<Answer>& take) {
    constexpr qsizetype batchSize = 512;
    const std::stop_token stop = snapshot.context().stop;
    for (const Ecosystem* ecosystem : snapshot.ecosystems().all()) {
        const RecipeFormat& format = *ecosystem->recipes;
        const auto own =
            filtered(files, [&](const RecipeFile& file) { return format.isRecipe(file); });
        // Workers evaluate one batch while the answers to the batch before it are taken apart.
        const auto readFrom = [&](qsizetype start) {
            return std::async(std::launch::async, [&, batch = own.mid(start, batchSize)] {
                return batch.isEmpty() ? QList<Result<Answer>>() : read(format, batch);
            });
        };
        auto next = readFrom(0);
        for (qsizetype start = 0; start < own.size() && !stop.stop_requested(); start += batchSize)
            take(std::exchange(next, readFrom(start + batchSize)).get());
    }
    if (files.size() > batchSize)
        snapshot.reader()->workers().rest();
}

} // namespace

QStringList targetNamesIn(const Snapshot& snapshot) {
    QStringList names;
    for (const Ecosystem* ecosystem : snapshot.ecosystems().all())
        names += ecosystem->recipes->targetNames(snapshot.context());
    return names;
}

QList<RecipeFile> recipesIn(const Snapshot& snapshot,
                            const std::shared_ptr<const Repository>& repository) {
    QList<RecipeFile> files;
    for (const Ecosystem* ecosystem : snapshot.ecosystems().all())
        files += ecosystem->recipes->recipesIn(repository, snapshot.context());
    return files;
}

void describeAll(const Snapshot& snapshot, const QList<RecipeFile>& files,
                 RecipeFormat::Detail detail, const BatchTaker<Recipe>& take) {
    const auto read = [&](const RecipeFormat& format, const QList<RecipeFile>& batch) {
        return format.read(batch, detail, snapshot.context());
    };
    readInBatches(snapshot, files, read, take);
}

void dumpAll(const Snapshot& snapshot, const QList<RecipeFile>& files,
             const BatchTaker<QJsonObject>& take) {
    const auto read = [&](const RecipeFormat& format, const QList<RecipeFile>& batch) {
        return format.dump(batch, snapshot.context());
    };
    readInBatches(snapshot, files, read, take);
}

QHash<QString, QString> generationsOf(const Snapshot& snapshot, const QList<Recipe>& recipes) {
    QStringList toolchains = mapped(recipes, &Recipe::toolchain);
    toolchains.removeDuplicates();
    toolchains.removeAll(QString());
    QHash<QString, QString> generations;
    for (const Ecosystem* ecosystem : snapshot.ecosystems().all())
        generations.insert(ecosystem->recipes->generationsOf(toolchains, snapshot.context()));
    return generations;
}

QString folderFor(const Snapshot& snapshot, const Recipe& recipe, const QString& repository) {
    return snapshot.ecosystemOf(recipe.file)
        .recipes->folderFor(recipe, repository, snapshot.context());
}

QMap<QString, RecipeFile> companionsOf(const Snapshot& snapshot, const RecipeFile& recipe) {
    return snapshot.ecosystemOf(recipe).recipes->companionsOf(
        snapshot.catalog().fileWithId(recipe.id()), snapshot.context());
}

} // namespace cairn
