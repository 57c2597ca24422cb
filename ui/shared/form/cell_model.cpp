#include "ui/shared/form/cell_model.h"

#include "ui/shared/look.h"

#include <QFont>

namespace cairn::ui {

CellModel::CellModel(std::shared_ptr<const Table> table, QObject* parent)
    : QAbstractTableModel(parent), m_table(std::move(table)) {}

/// Rows are taken to come or go at the first row that differs, which is so for any one edit.
void CellModel::display(const std::shared_ptr<const Table>& table) {
    if (table == m_table)
        return;
    const int growth = table->rows.size() - m_table->rows.size();
    const int first = std::ranges::mismatch(m_table->rows, table->rows, {}, &Table::Row::cells,
                                            &Table::Row::cells)
                          .in1 -
                      m_table->rows.begin();
    if (m_request.refusal.isEmpty() || growth != 0)
        m_request.cell = QModelIndex();
    m_isRemoving = false;
    if (growth > 0)
        beginInsertRows({}, first, first + growth - 1);
    else if (growth < 0)
        beginRemoveRows({}, first, first - growth - 1);
    m_table = table;
    if (growth > 0)
        endInsertRows();
    else if (growth < 0)
        endRemoveRows();
    announceCells();
}

void CellModel::announceCells() {
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void CellModel::askToRemove(int row) {
    if (m_isRemoving || !m_table->rows[row].removable)
        return;
    m_isRemoving = true;
    m_request = {m_table->rows[row].key};
    emit changeWanted(m_request.key, {});
}

bool CellModel::takeAnswer(const QString& key, const QString& refusal) {
    if (key != m_request.key)
        return false;
    m_request.refusal = refusal;
    m_isRemoving = m_isRemoving && refusal.isEmpty();
    announceCells();
    return true;
}

int CellModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : m_table->rows.size();
}

int CellModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : m_table->columns.size();
}

QVariant CellModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const Table::Column& column = m_table->columns[section];
    if (role == Qt::ToolTipRole && !column.help.isEmpty())
        return plainTip(column.help);
    return role == Qt::DisplayRole ? column.label : QVariant();
}

Qt::ItemFlags CellModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags plain = QAbstractTableModel::flags(index);
    if (!index.isValid() || cellAt(index).computed)
        return plain;
    const bool isFlag = m_table->columns[index.column()].kind == Option::Kind::Flag;
    return plain | (isFlag ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

Table::Cell CellModel::cellAt(const QModelIndex& index) const {
    Table::Cell cell = m_table->rows[index.row()].cells[index.column()];
    if (m_request.cell == index) {
        cell.value = m_request.text;
        cell.trouble = m_request.refusal;
    }
    return cell;
}

QVariant CellModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Table::Cell cell = cellAt(index);
    const bool isFlag = m_table->columns[index.column()].kind == Option::Kind::Flag;
    const auto notes = [&] {
        QStringList lines{cell.trouble, cell.help,
                          cell.computed ? tr("The recipe computes this.") : QString()};
        lines.removeAll(QString());
        return lines.join('\n');
    };
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return isFlag ? QVariant() : cell.value;
    case Qt::CheckStateRole:
        return isFlag ? QVariant(cell.value == u"true" ? Qt::Checked : Qt::Unchecked) : QVariant();
    case Qt::DecorationRole:
        return cell.trouble.isEmpty() ? QVariant() : iconOf(Mark::Error);
    case Qt::ToolTipRole:
        return plainTip((cell.value + '\n' + notes()).trimmed());
    case Qt::AccessibleDescriptionRole:
        return notes();
    case Qt::FontRole: {
        QFont italic;
        italic.setItalic(true);
        return cell.computed ? italic : QVariant();
    }
    case optionRole:
        return QVariant::fromValue(m_table->optionAt(index.row(), index.column()));
    default:
        return {};
    }
}

bool CellModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || cellAt(index).computed || m_isRemoving)
        return false;
    QString text = value.toString();
    if (role == Qt::CheckStateRole)
        text = value.toInt() == Qt::Checked ? "true" : "false";
    const QString key = m_table->keyOf(index.row(), index.column());
    m_request = {key, index, text};
    announceCells();
    if (role == typedRole)
        emit typingPaused(key, text);
    else
        emit changeWanted(key, text);
    return true;
}

} // namespace cairn::ui
