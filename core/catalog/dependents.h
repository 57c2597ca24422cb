#pragma once

#include "core/model/recipe.h"

#include <QHash>
#include <QSet>

namespace cairn {

/// An index of reverse dependencies among all the recipes of a catalog.
class Dependents {
public:
    struct Dependent {
        RecipeFile file;
        /// The title of the next recipe on the path. Empty for a direct dependent.
        QString through;
    };

    /// Adds a recipe, which must have been read with its `needs`. Add recipes in order of
    /// precedence: a recipe whose key was already added is shadowed, and is left out.
    void add(const Recipe& recipe);

    /// Returns the direct and indirect dependents of a recipe, nearest first.
    QList<Dependent> of(const Recipe& recipe) const;

private:
    struct Entry {
        RecipeFile file;
        QStringList provides;
    };

    QList<Entry> m_entries;
    QSet<QString> m_keys;
    QHash<QString, QList<qsizetype>> m_askers; ///< For each name, the entries that need it.
};

} // namespace cairn
