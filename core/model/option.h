#pragma once

#include "core/base/problem.h"

#include <QStringList>

namespace cairn {

struct Choice {
    QString value;
    QString label;
    QString obstacle; ///< Why it cannot be chosen; empty if it can.

    bool operator==(const Choice&) const = default;
};

/// One field of a recipe's form. `cairn set` and the inspector both change it as KEY=VALUE.
struct Option {
    enum class Kind {
        Text,
        Flag,   ///< "true" or "false".
        Choice, ///< The choices are what exists, and other text is allowed.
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

    bool operator==(const Option&) const = default;
};

struct OptionGroup {
    QString title;
    QList<Option> options;
    QString keyPrefix;        ///< If set, an option is added by setting this plus a name to "auto".
    QStringList addable;      ///< The names to offer for that.
    bool addsRecipes = false; ///< Offer the name of any recipe instead.

    bool operator==(const OptionGroup&) const = default;
};

using Form = QList<OptionGroup>;

} // namespace cairn
