#pragma once

#include "core/model/recipe.h"

#include <QList>

namespace cairn {

/// The recipes of a catalog, ready to be searched.
class RecipeIndex {
public:
    RecipeIndex() = default;
    explicit RecipeIndex(QList<Recipe> recipes);

    /// By name, and then newest first.
    const QList<Recipe>& recipes() const { return m_recipes; }

    /// The positions of the recipes whose file name or description has every word of the query,
    /// in any case. Software whose name matches best comes first. Linear in the index.
    QList<qsizetype> search(const QString& query) const;

private:
    QList<Recipe> m_recipes;
    QList<QByteArray> m_searchable;
};

} // namespace cairn
