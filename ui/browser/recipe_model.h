#pragma once

#include "core/workspace/state/repositories.h"

#include <QAbstractItemModel>

#include <deque>

namespace cairn::ui {

/// Repositories, their software and its recipes, as far as they match a query.
class RecipeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    RecipeModel(const Repositories& repositories, QObject* parent);

    /// With the name of a repository, only that one.
    void show(const Query& query, const QString& repository);

    /// Null for a repository, and for software that has several recipes.
    const Recipe* recipeAt(const QModelIndex& index) const;
    QModelIndex indexOf(const RecipeFile& file) const;
    qsizetype recipeCount() const { return m_recipeCount; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Item {
        const Item* parent = nullptr;
        int row = 0;
        RecipeIndex::Hit hit{}; ///< For software, its best. A repository has none.
        QList<const Item*> children;
    };

    Item& add(Item& parent, const RecipeIndex::Hit& hit);
    QString titleOf(const Item& item) const;
    QString tipOf(const Item& item) const;
    const Item& itemAt(const QModelIndex& index) const;

    const Repositories& m_repositories;
    QList<std::shared_ptr<const RecipeIndex>> m_indexes; ///< These own the recipes.
    QStringList m_headings;                              ///< One for each top row.
    QString m_words;
    std::deque<Item> m_items{Item()};
    qsizetype m_recipeCount = 0;
};

} // namespace cairn::ui
