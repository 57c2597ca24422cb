#include "core/catalog/recipe_index.h"

#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn {
namespace {

bool listedBefore(const Recipe& a, const Recipe& b) {
    if (a.name != b.name) {
        const int order = a.name.compare(b.name, Qt::CaseInsensitive);
        return order != 0 ? order < 0 : a.name < b.name;
    }
    if (a.version != b.version)
        return naturallyBefore(b.version, a.version);
    return naturallyBefore(b.flavour, a.flavour);
}

int distance(const Recipe& recipe, const QString& word) {
    if (recipe.file.title().startsWith(word, Qt::CaseInsensitive))
        return recipe.name.size() <= word.size() ? 0 : 1;
    if (recipe.name.contains(word, Qt::CaseInsensitive))
        return 2;
    return recipe.file.title().contains(word, Qt::CaseInsensitive) ? 3 : 4;
}

} // namespace

RecipeIndex::RecipeIndex(QList<Recipe> recipes) : m_recipes(std::move(recipes)) {
    std::ranges::stable_sort(m_recipes, listedBefore);
    m_searchable = mapped(m_recipes, [](const Recipe& recipe) {
        return (recipe.file.title() + ' ' + recipe.name + ' ' + recipe.description)
            .toLower()
            .toUtf8();
    });
}

QList<qsizetype> RecipeIndex::search(const QString& query) const {
    const QString simplified = query.simplified().toLower();
    const QByteArrayList words = simplified.toUtf8().split(' ');
    const QString firstWord = simplified.section(' ', 0, 0);

    QList<std::pair<int, qsizetype>> matches;
    for (qsizetype i = 0; i < m_recipes.size(); ++i) {
        if (std::ranges::all_of(words, [&](const auto& w) { return m_searchable[i].contains(w); }))
            matches.append({distance(m_recipes[i], firstWord), i});
    }
    std::ranges::sort(matches);
    return mapped(matches, &std::pair<int, qsizetype>::second);
}

} // namespace cairn
