#include "ui/locator.h"

#include "ui/shared/suggestions.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

namespace cairn::ui {
namespace {

constexpr qsizetype mostRecipes = 60;

QString titleOf(const QAction* action) {
    return action->text().remove('&').remove(u'…');
}

} // namespace

Locator::Locator(Workspace& workspace, QMenuBar* menus)
    : m_workspace(workspace),
      m_menus(menus),
      m_list(new Suggestions(tr("Recipes and commands"), this)) {
    setAccessibleName(tr("Go to"));
    setPlaceholderText(tr("Go to a recipe or command (Ctrl+K)"));
    setFixedWidth(fontMetrics().horizontalAdvance(placeholderText()) + 24);
    connect(this, &QLineEdit::textEdited, this, &Locator::suggest);
    connect(&workspace.repositories(), &Repositories::indexed, this, [this] {
        if (hasFocus() && m_list->currentIndex().row() <= 0 && !text().isEmpty())
            suggest();
    });
    connect(m_list, &Suggestions::chosen, this, [this](int row) {
        const Item item = m_items[row];
        finish();
        if (!item.recipe.path.isEmpty())
            emit recipeChosen(item.recipe);
        else if (item.command)
            item.command->trigger();
    });
}

void Locator::start() {
    if (!hasFocus())
        m_before = QApplication::focusWidget();
    setFocus();
    selectAll();
    suggest();
}

void Locator::finish() {
    m_list->hide();
    clear();
    if (m_before)
        m_before->setFocus();
    else
        clearFocus();
}

/// They rank with recipes whose names start with the text or, failing that, hold it.
QList<Locator::Item> Locator::commandsIn(const QList<QAction*>& actions,
                                         const QString& path) const {
    const QStringList words = text().split(' ', Qt::SkipEmptyParts);
    QList<Item> items;
    for (QAction* action : actions) {
        const QString title = titleOf(action);
        const auto has = [whole = path + ' ' + title](const QString& word) {
            return whole.contains(word, Qt::CaseInsensitive);
        };
        if (action->menu())
            items += commandsIn(action->menu()->actions(),
                                path.isEmpty() ? title : path + " › " + title);
        else if (!title.isEmpty() && action->isEnabled() && action->isVisible() &&
                 std::ranges::all_of(words, has))
            items.append(
                {title.compare(text().trimmed(), Qt::CaseInsensitive) == 0 ? 0
                 : title.startsWith(text().trimmed(), Qt::CaseInsensitive) ? 1
                                                                           : 2,
                 {title, path + "    " + action->shortcut().toString(QKeySequence::NativeText)},
                 action});
    }
    return items;
}

QList<Locator::Item> Locator::recipes() const {
    const Repositories& repositories = m_workspace.repositories();
    const Ecosystem* own = m_workspace.stackEcosystem();
    QList<Item> items;
    for (const RecipeIndex::Hits& hits : RecipeIndex::search(repositories.indexes(), {text()})) {
        int place = 0;
        for (const RecipeIndex::Hit& hit : hits.mid(0, mostRecipes)) {
            const Recipe& recipe = *hit.recipe;
            const QString extension = RecipeIndex::matchingExtension(hit, text());
            if (!repositories.repositoryShadowing(recipe))
                items.append(
                    {hit.distance,
                     {recipe.file.title(),
                      extension.isEmpty() ? recipe.description : tr("Has %1").arg(extension)},
                     {},
                     recipe.file,
                     place++,
                     own && !own->recipes->isRecipe(recipe.file)});
        }
    }
    return items;
}

void Locator::suggest() {
    m_items = commandsIn(m_menus->actions(), {}) +
              (text().trimmed().isEmpty() ? QList<Item>() : recipes());
    std::ranges::stable_sort(m_items, {}, [](const Item& item) {
        return std::tuple(item.distance, item.isForeign, item.place);
    });
    m_list->offer(mapped(m_items,
                         [](const Item& item) {
                             return TableModel::Row{item.cells.first(), {}, item.cells};
                         }),
                  this, rect());
}

void Locator::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        finish();
    else
        QLineEdit::keyPressEvent(event);
}

} // namespace cairn::ui
