#pragma once

#include "core/model/recipe.h"

#include <QHash>
#include <QSet>

namespace cairn {

/// Who may depend on whom, among all the recipes of a catalog.
class Dependents {
public:
    struct Dependent {
        RecipeFile file;
        QString through; ///< The title of the next recipe on the way. Empty if it asks directly.
    };

    /// In order of precedence, and read with their needs. One that is shadowed is left out.
    void add(const Recipe& recipe);

    /// At any distance, the nearest first. Linear in what it finds.
    QList<Dependent> of(const Recipe& recipe) const;

private:
    struct Entry {
        RecipeFile file;
        QStringList provides;
    };

    QList<Entry> m_entries;
    QSet<QString> m_keys;
    QHash<QString, QList<qsizetype>> m_askers; ///< By the name that they need.
};

} // namespace cairn
