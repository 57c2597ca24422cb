#pragma once

#include "core/model/option.h"

namespace cairn {

/// A list in a recipe whose items have several parts, such as its extensions or its versions.
///
/// A table is changed by KEY=VALUE, as an option is:
///   ROW.COLUMN=VALUE  sets a cell. ROW is Row::key, and COLUMN is Column::key.
///   ROW=              removes the row.
///   PREFIXTEXT=auto   adds a row whose first cell is TEXT. PREFIX is OptionGroup::keyPrefix.
struct Table {
    struct Column {
        QString key;
        QString label;
        Option::Kind kind = Option::Kind::Text; ///< Text, Flag, Choice or Several.
        QString help;
        QList<Choice> choices;

        bool operator==(const Column&) const = default;
    };

    struct Cell {
        QString value;
        /// The recipe computes the value, so only editing the text can change it.
        bool computed = false;
        QString help;    ///< What the value stands for, if that is not plain to see.
        QString trouble; ///< A few words on what is wrong with the value, if anything is.

        bool operator==(const Cell&) const = default;
    };

    struct Row {
        /// The key must stay the same when a cell changes, because edits are made while the user
        /// types. So it is the group's prefix and the row's position from 1, as in `exts_list.12`.
        QString key;
        QList<Cell> cells; ///< One for each column.
        Location location; ///< Its span covers all of the row's text.
        bool removable = true;
        /// What only some rows have. The window shows these options for the selected row.
        QList<Option> details;

        bool operator==(const Row&) const = default;
    };

    QList<Column> columns;
    QList<Row> rows;
    /// The details that `ROW.NAME=auto` adds to a row, each with what it means.
    QHash<QString, QString> addableDetails;

    QString keyOf(qsizetype row, qsizetype column) const;

    /// A cell as an option. It has the location of its row.
    Option optionAt(qsizetype row, qsizetype column) const;

    bool operator==(const Table&) const = default;
};

/// The group's own options, and then the cells and the details of each row of its table.
QList<Option> optionsOf(const OptionGroup& group);

} // namespace cairn
