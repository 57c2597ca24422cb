#include "core/catalog/recipe_index.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <cstring>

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

/// A recipe is large, so each is moved only once.
QList<Recipe> sorted(QList<Recipe> recipes) {
    std::vector<std::reference_wrapper<Recipe>> order(recipes.begin(), recipes.end());
    std::ranges::stable_sort(order, listedBefore);
    QList<Recipe> result;
    result.reserve(recipes.size());
    for (Recipe& recipe : order)
        result.append(std::move(recipe));
    return result;
}

enum Distance { Name, StartOfName, InName, InTitle, Extension, InDescription, StartOfExtension };

/// Several times as fast as QByteArray::contains().
bool has(const QByteArray& text, const QByteArray& part) {
    return memmem(text.constData(), text.size(), part.constData(), part.size()) != nullptr;
}

/// A name that differs by a typo ranks before a name that only has the word's letters in order.
std::optional<int> looseDistance(const QByteArray& name, const QByteArray& word) {
    const qsizetype slips = word.size() / 4;
    if (word.size() < 3)
        return std::nullopt;
    if (std::abs(name.size() - word.size()) <= slips) {
        if (const qsizetype made = editDistance(name, word); made <= std::min<qsizetype>(slips, 2))
            return made;
    }
    qsizetype matched = 0;
    for (const char letter : name)
        matched += matched < word.size() && letter == word[matched] ? 1 : 0;
    return matched == word.size() ? std::optional<int>(2 + name.size() - matched) : std::nullopt;
}

QByteArray lowered(const QString& text) {
    QByteArray bytes = text.toLower().toUtf8();
    bytes.squeeze(); // Qt has made room for three bytes to each character.
    return bytes;
}

} // namespace

bool mayDescribe(QStringView title, QStringView software) {
    const auto same = [](QChar inTitle, QChar inName) {
        return inTitle == inName || (inTitle == u'_' && inName == u'-');
    };
    return title.size() > software.size() && QStringView(u"-/").contains(title[software.size()]) &&
           std::ranges::equal(title.first(software.size()), software, same);
}

Recipe guessedFromName(const RecipeFile& file) {
    static const QRegularExpression versionStart("-(?=v?[0-9])");
    const QString title = file.title();
    Recipe recipe{.file = file, .fileName = file.name()};
    if (title.contains('/')) {
        // A package's folder is a Python name, which has no dash and starts with no digit.
        recipe.name = title.section('/', 0, 0).split('_', Qt::SkipEmptyParts).join('-');
        return recipe;
    }
    const QString stem = title.section('.', 0, -2);
    const QString folder = file.path.section('/', -2, -2);
    recipe.name = mayDescribe(stem, folder) ? folder : stem.left(stem.indexOf(versionStart));
    const QString rest = stem.mid(recipe.name.size() + 1);
    recipe.version = rest.section('-', 0, 0);
    recipe.flavour = rest.section('-', 1);
    return recipe;
}

RecipeIndex::RecipeIndex(QList<Recipe> recipes, QHash<QString, QString> generations)
    : m_recipes(sorted(std::move(recipes))), m_generations(std::move(generations)) {
    m_searchable.reserve(m_recipes.size());
    m_byKey.reserve(m_recipes.size());
    const Recipe none;
    const Recipe* previous = &none;
    Searchable text;
    for (const Recipe& recipe : std::as_const(m_recipes)) {
        // The versions of one software mostly have the same texts, and then share them.
        if (recipe.name != previous->name)
            text.name = lowered(recipe.name);
        if (recipe.description != previous->description)
            text.description = lowered(recipe.description);
        if (recipe.extensions != previous->extensions)
            text.extensions =
                recipe.extensions.isEmpty() ? "" : lowered('\n' + recipe.extensions + ' ');
        text.title = lowered(recipe.file.title());
        m_searchable.append(text);
        m_byKey.insert(recipe.key(), &recipe);
        if (!recipe.category.isEmpty())
            m_categories.insert(recipe.category);
        previous = &recipe;
    }
}

std::optional<int> RecipeIndex::distanceOf(const Searchable& text, const QByteArray& word) {
    if (text.name.startsWith(word) || text.title.startsWith(word))
        return text.name.size() <= word.size() ? Name : StartOfName;
    if (has(text.name, word))
        return InName;
    if (has(text.title, word))
        return InTitle;
    const bool startsOne = !text.extensions.isEmpty() &&
                           (has(text.extensions, '\n' + word) || has(text.extensions, ' ' + word));
    if (startsOne && has(text.extensions, '\n' + word + ' '))
        return Extension;
    if (has(text.description, word))
        return InDescription;
    return startsOne ? std::optional<int>(StartOfExtension) : std::nullopt;
}

bool RecipeIndex::passes(const Recipe& recipe, const Query& query) const {
    return (query.category.isEmpty() || recipe.category == query.category) &&
           (query.generation.isEmpty() ||
            m_generations.value(recipe.toolchain) == query.generation) &&
           (!query.modules || query.modules->contains(recipe.module));
}

RecipeIndex::Hits RecipeIndex::search(const Query& query, Spelling spelling) const {
    QByteArrayList others = lowered(query.words.simplified()).split(' ');
    const QByteArray first = others.takeFirst();
    Hits hits;
    std::optional<int> distance;
    for (qsizetype i = 0; i < m_recipes.size(); ++i) {
        const Searchable& text = m_searchable[i];
        if (spelling == Spelling::Exact)
            distance = distanceOf(text, first);
        else if (i == 0 || text.name != m_searchable[i - 1].name)
            distance = looseDistance(text.name, first);
        const auto isThere = [&](const QByteArray& word) {
            return distanceOf(text, word).has_value();
        };
        if (distance && passes(m_recipes[i], query) && std::ranges::all_of(others, isThere))
            hits.append({spelling == Spelling::Exact ? *distance : StartOfExtension + 1 + *distance,
                         &m_recipes[i]});
    }
    std::ranges::stable_sort(hits, {}, &Hit::distance);
    return hits;
}

QList<RecipeIndex::Hits> RecipeIndex::search(const QList<const RecipeIndex*>& indexes,
                                             const Query& query) {
    const auto with = [&](Spelling spelling) {
        return mapped(indexes,
                      [&](const RecipeIndex* one) { return one->search(query, spelling); });
    };
    const QList<Hits> exact = with(Spelling::Exact);
    return std::ranges::all_of(exact, &Hits::isEmpty) ? with(Spelling::Loose) : exact;
}

QString RecipeIndex::matchingExtension(const Hit& hit, const QString& words) {
    if (hit.distance != Extension && hit.distance != StartOfExtension)
        return {};
    const QString start =
        words.simplified().section(' ', 0, 0) + (hit.distance == Extension ? " " : "");
    for (const QStringView line : hit.recipe->extensions.tokenize(u'\n')) {
        if ((line.toString() + ' ').startsWith(start, Qt::CaseInsensitive))
            return line.trimmed().toString();
    }
    return {};
}

} // namespace cairn
