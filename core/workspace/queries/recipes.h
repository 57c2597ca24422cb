#pragma once

#include "core/workspace/queries/snapshot.h"

namespace cairn {

/// Questions about the recipes of every ecosystem at once.

/// Each name that Snapshot::find() knows.
QStringList targetNamesIn(const Snapshot& snapshot);

QList<RecipeFile> recipesIn(const Snapshot& snapshot,
                            const std::shared_ptr<const Repository>& repository);

template <typename Answer>
using BatchTaker = std::function<void(const QList<Result<Answer>>&)>;

/// These read many recipes, a few hundred at a time, and hand each batch over when it is ready.
void describeAll(const Snapshot& snapshot, const QList<RecipeFile>& files,
                 RecipeFormat::Detail detail, const BatchTaker<Recipe>& take);
void dumpAll(const Snapshot& snapshot, const QList<RecipeFile>& files,
             const BatchTaker<QJsonObject>& take);

/// The name of the generation of each toolchain that these recipes have.
QHash<QString, QString> generationsOf(const Snapshot& snapshot, const QList<Recipe>& recipes);

/// The folder, from the top of a repository on disk, in which a copy of the recipe belongs.
QString folderFor(const Snapshot& snapshot, const Recipe& recipe, const QString& repository);

/// The files that a copy of a recipe needs with it, by their paths from the recipe's folder.
QMap<QString, RecipeFile> companionsOf(const Snapshot& snapshot, const RecipeFile& recipe);

} // namespace cairn
