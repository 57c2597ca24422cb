#include "ui/browser/recipe_model.h"

#include "ui/look.h"

#include <QFont>
#include <QRegularExpression>

namespace cairn::ui {
namespace {

QString abbreviated(const QString& revision) {
    static const QRegularExpression commit("^[0-9a-f]{40}$");
    return revision.left(revision.contains(commit) ? 8 : 32);
}

bool isUnreadable(const Recipe& recipe) {
    return recipe.fileName.isEmpty();
}

/// A file that is not named after its version says its name, which tells it from those that are.
QString labelOf(const Recipe& recipe) {
    if (isUnreadable(recipe))
        return RecipeModel::tr("Cannot be read");
    const bool versioned = !recipe.version.isEmpty() && recipe.fileName.contains(recipe.version);
    return (recipe.version + "  " + (versioned ? recipe.flavour : recipe.fileName)).trimmed();
}

} // namespace

void RecipeModel::show(const QList<Repositories::Entry>& repositories, const QString& query) {
    beginResetModel();
    m_repositories = repositories;
    m_items = {Item()};
    m_recipeCount = 0;
    for (const Repositories::Entry& entry : std::as_const(m_repositories)) {
        const QList<qsizetype> found =
            entry.index ? entry.index->search(query) : QList<qsizetype>();
        if (found.isEmpty())
            continue;
        const QString name =
            (entry.settings.name + ' ' + abbreviated(entry.settings.revision)).trimmed();
        Item& repository =
            add(m_items.front(), tr("%1 (%L2)").arg(name).arg(found.size()), nullptr);
        QHash<QString, Item*> software;
        for (const qsizetype position : found) {
            const Recipe& recipe = entry.index->recipes()[position];
            const QString title = isUnreadable(recipe) ? recipe.file.title() : recipe.name;
            Item*& group = software[title];
            group = group ? group : &add(repository, title, &recipe);
            add(*group, labelOf(recipe), &recipe);
        }
        m_recipeCount += found.size();
    }
    endResetModel();
}

RecipeModel::Item& RecipeModel::add(Item& parent, const QString& title, const Recipe* recipe) {
    Item& item =
        m_items.emplace_back(&parent, static_cast<int>(parent.children.size()), title, recipe);
    parent.children.append(&item);
    return item;
}

const RecipeModel::Item& RecipeModel::itemAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<const Item*>(index.constInternalPointer())
                           : m_items.front();
}

const Recipe* RecipeModel::recipeAt(const QModelIndex& index) const {
    const Item& item = itemAt(index);
    return item.children.size() <= 1 ? item.recipe : nullptr;
}

QModelIndex RecipeModel::indexOf(const RecipeFile& file) const {
    for (const Item& item : m_items) {
        if (item.recipe && item.children.isEmpty() && item.recipe->file.name() == file.name() &&
            item.recipe->file == file)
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
    if (role == Qt::DisplayRole)
        return item.title;
    if (role == Qt::ToolTipRole && item.recipe)
        return plainTip((recipeAt(index) ? item.recipe->file.path + '\n' : QString()) +
                        item.recipe->description);
    if (role == Qt::DecorationRole && item.recipe && isUnreadable(*item.recipe))
        return iconOf(Mark::Error);
    if (role == Qt::FontRole && !item.recipe) {
        QFont font;
        font.setBold(true);
        return font;
    }
    return {};
}

} // namespace cairn::ui
