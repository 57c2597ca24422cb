#include "ui/browser/recipe_model.h"

#include "core/base/lists.h"
#include "core/workspace/queries/recipe_revision.h"
#include "ui/look.h"

#include <QFont>

#include <ranges>

namespace cairn::ui {
namespace {

/// A file that is not named after its version says its name, which tells it from those that are.
QString labelOf(const Recipe& recipe) {
    if (!recipe.isReadable())
        return RecipeModel::tr("Cannot be read");
    const bool versioned = !recipe.version.isEmpty() && recipe.fileName.contains(recipe.version);
    return (recipe.version + "  " + (versioned ? recipe.flavour : recipe.fileName)).trimmed();
}

} // namespace

RecipeModel::RecipeModel(const Repositories& repositories, QObject* parent)
    : QAbstractItemModel(parent), m_repositories(repositories) {}

void RecipeModel::show(const Query& query, const QString& repository) {
    const auto entries = filtered(m_repositories.entries(), [&](const Repositories::Entry& entry) {
        return entry.index && (repository.isEmpty() || entry.settings.name == repository);
    });
    const QList<RecipeIndex::Hits> found = RecipeIndex::search(
        mapped(entries, [](const auto& entry) { return entry.index.get(); }), query);
    beginResetModel();
    m_indexes = mapped(entries, &Repositories::Entry::index);
    m_words = query.words;
    m_items = {Item()};
    m_headings.clear();
    m_recipeCount = 0;
    for (const auto& [entry, hits] : std::views::zip(entries, found)) {
        if (hits.isEmpty())
            continue;
        const QString name = entry.settings.name + ' ' + abbreviated(entry.settings.revision);
        m_headings.append(tr("%1 (%L2)").arg(name.trimmed()).arg(hits.size()));
        Item& heading = add(m_items.front(), {});
        QHash<QStringView, Item*> software;
        for (const RecipeIndex::Hit& hit : hits) {
            Item*& group = software[hit.recipe->name];
            group = group ? group : &add(heading, hit);
            add(*group, hit);
        }
        m_recipeCount += hits.size();
    }
    endResetModel();
}

RecipeModel::Item& RecipeModel::add(Item& parent, const RecipeIndex::Hit& hit) {
    Item& item = m_items.emplace_back(&parent, static_cast<int>(parent.children.size()), hit);
    parent.children.append(&item);
    return item;
}

QString RecipeModel::titleOf(const Item& item) const {
    if (!item.hit.recipe)
        return m_headings[item.row];
    const Recipe& recipe = *item.hit.recipe;
    if (!item.children.isEmpty())
        return recipe.name;
    if (const Repositories::Entry* winner = m_repositories.repositoryShadowing(recipe))
        return tr("%1, shadowed by %2").arg(labelOf(recipe), winner->settings.name);
    const QString extension = RecipeIndex::matchingExtension(item.hit, m_words);
    return extension.isEmpty() ? labelOf(recipe) : tr("%1: %2").arg(labelOf(recipe), extension);
}

QString RecipeModel::tipOf(const Item& item) const {
    const Recipe& recipe = *item.hit.recipe;
    return item.children.isEmpty()
               ? titleOf(item) + '\n' + recipe.file.path + '\n' + recipe.description
               : recipe.description;
}

const RecipeModel::Item& RecipeModel::itemAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<const Item*>(index.constInternalPointer())
                           : m_items.front();
}

const Recipe* RecipeModel::recipeAt(const QModelIndex& index) const {
    const Item& item = itemAt(index);
    return item.children.size() <= 1 ? item.hit.recipe : nullptr;
}

QModelIndex RecipeModel::indexOf(const RecipeFile& file) const {
    for (const Item& item : m_items) {
        if (item.hit.recipe && item.children.isEmpty() &&
            item.hit.recipe->file.name() == file.name() && item.hit.recipe->file == file)
            return createIndex(item.row, 0, &item);
    }
    return {};
}

QModelIndex RecipeModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, itemAt(parent).children[row])
                                         : QModelIndex();
}

QModelIndex RecipeModel::parent(const QModelIndex& child) const {
    const Item* parent = itemAt(child).parent;
    return parent && parent->parent ? createIndex(parent->row, 0, parent) : QModelIndex();
}

int RecipeModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(itemAt(parent).children.size());
}

int RecipeModel::columnCount(const QModelIndex& /*parent*/) const {
    return 1;
}

QVariant RecipeModel::data(const QModelIndex& index, int role) const {
    const Item& item = itemAt(index);
    if (!index.isValid())
        return {};
    const Recipe* recipe = item.hit.recipe;
    if (role == Qt::DisplayRole)
        return titleOf(item);
    if (role == Qt::ToolTipRole && recipe)
        return plainTip(tipOf(item));
    if (role == Qt::DecorationRole && recipe && !recipe->isReadable())
        return iconOf(Mark::Error);
    if (role == Qt::ForegroundRole && recipe && item.children.isEmpty() &&
        m_repositories.repositoryShadowing(*recipe))
        return faded(0.55);
    if (role == Qt::FontRole && !recipe) {
        QFont font;
        font.setBold(true);
        return font;
    }
    return {};
}

} // namespace cairn::ui
