#pragma once

#include "core/model/recipe.h"

#include <QHash>
#include <QSet>

namespace cairn {

/// False if a file's RecipeFile::title() alone shows that it is not a recipe of this software.
bool mayDescribe(QStringView title, QStringView software);

/// What a recipe's file name says of it. This stands in for the recipe until it has been read.
Recipe guessedFromName(const RecipeFile& file);

/// A search. A field that is left empty matches every recipe.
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
        int distance; ///< The distance is 0 for an exact match of the name.
        const Recipe* recipe;
    };
    using Hits = QList<Hit>;

    /// `generations` maps each Recipe::toolchain to the name of its generation.
    explicit RecipeIndex(QList<Recipe> recipes = {}, QHash<QString, QString> generations = {});
    Q_DISABLE_COPY_MOVE(RecipeIndex)

    /// The recipes are sorted by name, and then newest first.
    const QList<Recipe>& recipes() const { return m_recipes; }
    const Recipe* withKey(const QString& key) const { return m_byKey.value(key); }
    const QHash<QString, QString>& generations() const { return m_generations; }
    const QSet<QString>& categories() const { return m_categories; }

    /// Returns, for each index, the recipes that have every word in their file name, in their
    /// description or at the start of an extension. Case is ignored, and the best names come first.
    /// If no index has a hit, the first word is tried as a name with a typo or with letters left
    /// out. The cost is linear in the size of the indexes.
    static QList<Hits> search(const QList<const RecipeIndex*>& indexes, const Query& query);

    /// Returns the extension, such as "numpy 1.26.4", if an extension is why the recipe matched.
    static QString matchingExtension(const Hit& hit, const QString& words);

private:
    struct Searchable {
        QByteArray name;
        QByteArray title;
        QByteArray description;
        QByteArray extensions; ///< Each extension follows a newline.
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
