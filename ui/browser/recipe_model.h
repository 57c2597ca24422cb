#pragma once

#include "core/workspace/repositories.h"

#include <QAbstractItemModel>

#include <deque>

namespace cairn::ui {

/// Repositories, their software and its recipes, as far as they match a query.
class RecipeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    void show(const QList<Repositories::Entry>& repositories, const QString& query);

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
        QString title;
        const Recipe* recipe = nullptr; ///< For software, its newest.
        QList<const Item*> children;
    };

    Item& add(Item& parent, const QString& title, const Recipe* recipe);
    const Item& itemAt(const QModelIndex& index) const;

    QList<Repositories::Entry> m_repositories; ///< These own the recipes.
    std::deque<Item> m_items{Item()};
    qsizetype m_recipeCount = 0;
};

} // namespace cairn::ui
