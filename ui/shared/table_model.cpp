#include "ui/shared/table_model.h"

#include "core/base/lists.h"

#include <QFont>

namespace cairn::ui {

TableModel::TableModel(QStringList headings, QObject* parent)
    : QAbstractTableModel(parent), m_headings(std::move(headings)) {}

void TableModel::setRows(QList<Row> rows) {
    if (!std::ranges::equal(m_rows, rows, {}, &Row::key, &Row::key)) {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    } else if (!rows.isEmpty()) {
        m_rows = std::move(rows);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

void TableModel::setHeadings(const QStringList& headings) {
    if (m_headings == headings)
        return;
    beginResetModel();
    m_headings = headings;
    endResetModel();
}

QModelIndex TableModel::indexOf(const QString& key) const {
    const Row* row = findBy(m_rows, &Row::key, key);
    return row ? index(static_cast<int>(row - m_rows.constData()), 0) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    if (role == Qt::DisplayRole)
        return row.cells.value(index.column());
    if (role == Qt::ToolTipRole)
        return plainTip(row.tip);
    if (role == Qt::DecorationRole && index.column() == 0 && row.mark)
        return iconOf(*row.mark);
    if (role == Qt::DecorationRole && row.cellMarks.contains(index.column()))
        return iconOf(row.cellMarks[index.column()]);
    if (role == Qt::FontRole && row.isHeading) {
        QFont font;
        font.setBold(true);
        return font;
    }
    return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section)
                                                                    : QVariant();
}

} // namespace cairn::ui
