#pragma once

#include "core/model/recipe.h"

#include <QHash>
#include <QSet>

namespace cairn {

/// False if, going by its RecipeFile::title() alone, a file is no recipe of this software.
bool mayDescribe(QStringView title, QStringView software);

/// What is left empty lets every recipe through.
struct Query {
    QString words;
    QString generation;
    QString category;
    std::optional<QSet<QString>> modules;
};

/// The recipes of a repository, ready to be searched.
class RecipeIndex {
public:
    struct Hit {
        int distance; ///< 0 for the very name.
        const Recipe* recipe;
    };
    using Hits = QList<Hit>;

    /// `generations` is by Recipe::toolchain.
    explicit RecipeIndex(QList<Recipe> recipes = {}, QHash<QString, QString> generations = {});
    Q_DISABLE_COPY_MOVE(RecipeIndex)

    /// By name, and then newest first.
    const QList<Recipe>& recipes() const { return m_recipes; }
    const Recipe* withKey(const QString& key) const { return m_byKey.value(key); }
    const QHash<QString, QString>& generations() const { return m_generations; }
    const QSet<QString>& categories() const { return m_categories; }

    /// For each index, the recipes that have every word in their file name, their description or
    /// at the start of an extension, in any case, with the best names first. If no index has any,
    /// the first word may be a name with a slip in it or letters left out. Linear in the indexes.
    static QList<Hits> search(const QList<const RecipeIndex*>& indexes, const Query& query);

    /// "numpy 1.26.4", if that is why a recipe is among the hits for these words.
    static QString extensionBehind(const Hit& hit, const QString& words);

private:
    struct Searchable {
        QByteArray name;
        QByteArray title;
        QByteArray description;
        QByteArray extensions; ///< Each after a line end.
    };

    enum class Spelling { Exact, Loose };
    Hits search(const Query& query, Spelling spelling) const;
    bool passes(const Recipe& recipe, const Query& query) const;
    static std::optional<int> distanceOf(const Searchable& text, const QByteArray& word);

    QList<Recipe> m_recipes;
    QList<Searchable> m_searchable;
    QHash<QString, const Recipe*> m_byKey;
    QHash<QString, QString> m_generations;
    QSet<QString> m_categories;
};

} // namespace cairn
