#pragma once

#include <QStringList>

namespace cairn::cli {

/// What one command accepts. The help, the man page and the shells' completion all come from it.
struct Grammar {
    struct Option {
        QStringList names; ///< With their dashes, or the one name of the operands.
        QString value;     ///< Such as "DIR" or "dot|svg|json". Empty for a flag.
        QString help;
    };

    QString name;
    QString help;
    QList<Option> options;
    Option operands;
    QList<Grammar> commands;
};

/// Returns the grammar of the `cairn` command itself.
Grammar grammar();

} // namespace cairn::cli
