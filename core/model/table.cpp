#include "core/model/table.h"

namespace cairn {

QString Table::keyOf(qsizetype row, qsizetype column) const {
    return rows[row].key + '.' + columns[column].key;
}

Option Table::optionAt(qsizetype row, qsizetype column) const {
    const Cell& cell = rows[row].cells[column];
    return {.key = keyOf(row, column),
            .label = columns[column].label,
            .kind = columns[column].kind,
            .value = cell.value,
            .choices = columns[column].choices,
            .help = cell.help,
            .trouble = cell.trouble,
            .location = rows[row].location,
            .computed = cell.computed};
}

QList<Option> optionsOf(const OptionGroup& group) {
    QList<Option> options = group.options;
    if (!group.table)
        return options;
    const Table& table = *group.table;
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        for (qsizetype column = 0; column < table.columns.size(); ++column)
            options.append(table.optionAt(row, column));
        options += table.rows[row].details;
    }
    return options;
}

} // namespace cairn
