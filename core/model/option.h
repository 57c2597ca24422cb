#pragma once

#include "core/base/problem.h"
#include "core/model/recipe.h"

#include <QHash>
#include <QStringList>

#include <memory>

namespace cairn {

struct Table;

/// A change to another option that makes a blocked choice possible.
struct Remedy {
    QString title;
    QString key;
    QString value;
    /// If the choice needs a second value, the user is asked this question. Each answer is a label,
    /// and the value that `key` then gets.
    QString question;
    QList<std::pair<QString, QString>> answers;

    bool operator==(const Remedy&) const = default;
};

struct Choice {
    QString value;
    QString label;
    QString blockedReason;        ///< Why the choice is blocked, or empty.
    Remedy remedy;                ///< Its title is empty if there is no remedy.
    bool changesDefaults = false; ///< Only a default blocks the choice, and would change.
    /// How many nodes the chosen host would have to build with this choice, once that is known.
    std::optional<qsizetype> builds;

    bool operator==(const Choice&) const = default;
};

/// One field of a recipe's form. `cairn set` and the inspector both change it as KEY=VALUE.
struct Option {
    enum class Kind {
        Text,
        Flag,    ///< "true" or "false". Its only choice, if any, is the opposite value.
        Choice,  ///< The choices list the known values. Other text is allowed too.
        Several, ///< Any of the choices, joined by commas.
        Words,   ///< Text whose last word is completed from the choices.
        Lines,   ///< Text that may have several lines.
        Code,    ///< A literal in the recipe's own language, which may have several lines.
    };

    QString key;
    QString label;
    Kind kind = Kind::Text;
    QString value;
    QList<Choice> choices;
    QString help;
    QString trouble;   ///< A few words on what is wrong with the value, if anything is.
    Location location; ///< Where the option is set. The line is 0 if it is not set.
    /// The recipe computes the value, so only editing the text can change it.
    bool computed = false;
    bool removable = false; ///< An empty value removes the option.
    bool chosen = false;    ///< The user has overridden the default. An empty value restores it.
    /// This is the toolchain option. A change is previewed as a Proposal.
    bool isToolchain = false;

    bool operator==(const Option&) const = default;
};

struct OptionGroup {
    /// Whether the options change a recipe, or how one stack uses it, or may do either.
    enum class Scope { Recipe, Stack, Either };

    QString title;
    QList<Option> options;
    QString keyPrefix;        ///< Setting this prefix plus a name to "auto" adds an option.
    QStringList addable;      ///< The names to offer when adding an option.
    bool addsRecipes = false; ///< Offer every recipe's name instead of `addable`.
    QList<Note> notes;        ///< Remarks, each with the line that it is about.
    QString addHint;          ///< What to type to add an option, if not a name.
    Scope scope = Scope::Recipe;
    QHash<QString, QString> addableHelp; ///< What the names of `addable` mean. It can be searched.
    std::shared_ptr<const Table> table;  ///< It follows the options. Most groups have none.

    bool operator==(const OptionGroup&) const = default;
};

/// A selected recipe, and the subject: the stack or recipe whose graph is being shown.
struct Selection {
    RecipeFile recipe;
    RecipeFile subject = recipe;
};

struct Change {
    RecipeFile file;
    TextEdits edits;
};

using Form = QList<OptionGroup>;

/// The key of the option that takes a node from the host. Its value is "VERSION in PREFIX".
inline const QString externalKey = "external";

} // namespace cairn
