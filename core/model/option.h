#pragma once

#include "core/base/problem.h"
#include "core/model/recipe.h"

#include <QStringList>

namespace cairn {

/// A value for another option, which brings about a choice that cannot simply be made.
struct Remedy {
    QString title;
    QString key;
    QString value;

    bool operator==(const Remedy&) const = default;
};

struct Choice {
    QString value;
    QString label;
    QString blockedReason;        ///< Why it cannot be chosen; empty if it can.
    Remedy remedy;                ///< It has no title if there is none.
    bool changesDefaults = false; ///< The obstacle is only a default, which would give way.

    bool operator==(const Choice&) const = default;
};

/// One field of a recipe's form. `cairn set` and the inspector both change it as KEY=VALUE.
struct Option {
    enum class Kind {
        Text,
        Flag,    ///< "true" or "false". Its one choice, if any, is the value that it lacks.
        Choice,  ///< The choices are what exists, and other text is allowed.
        Several, ///< Any of the choices, joined by commas.
        Words,   ///< Text whose last word is completed from the choices.
    };

    QString key;
    QString label;
    Kind kind = Kind::Text;
    QString value;
    QList<Choice> choices;
    QString help;
    QString trouble;        ///< A few words on what is wrong with the value, if anything is.
    Location location;      ///< Where it is set; line 0 if it is not.
    bool computed = false;  ///< The recipe works it out, so only its text can change it.
    bool removable = false; ///< An empty value removes it.
    bool chosen = false;    ///< The user has overridden a default. An empty value brings that back.
    bool movesOthers = false; ///< It is the toolchain, whose change is previewed as a Proposal.

    bool operator==(const Option&) const = default;
};

struct OptionGroup {
    QString title;
    QList<Option> options;
    QString keyPrefix;        ///< If set, an option is added by setting this plus a name to "auto".
    QStringList addable;      ///< The names to offer for that.
    bool addsRecipes = false; ///< Offer the name of any recipe instead.
    QList<Note> notes;        ///< Things to read, each with the line that it is about.
    QString addHint;          ///< What to type to add one, if not a name.

    bool operator==(const OptionGroup&) const = default;
};

/// A recipe, as a part of the stack or the other recipe whose graph is being looked at.
struct Selection {
    RecipeFile recipe;
    RecipeFile subject = recipe;
};

struct Change {
    RecipeFile file;
    TextEdits edits;
};

using Form = QList<OptionGroup>;

} // namespace cairn
