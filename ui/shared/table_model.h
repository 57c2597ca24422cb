#pragma once

#include "ui/shared/look.h"

#include <QAbstractTableModel>

#include <optional>

namespace cairn::ui {

/// Rows of plain text, with marks for their states.
class TableModel : public QAbstractTableModel {
public:
    struct Row {
        QString key; ///< What the row stands for.
        std::optional<Mark> mark;
        QStringList cells;
        QString tip;
        QMap<int, Mark> cellMarks; ///< By column, for the cells after the first.
        bool isHeading = false;
    };

    TableModel(QStringList headings, QObject* parent);

    /// While the keys stay the same, so do the view's selection and scroll position.
    void setRows(QList<Row> rows);
    void setHeadings(const QStringList& headings);

    QString keyOf(const QModelIndex& index) const { return m_rows.value(index.row()).key; }
    QModelIndex indexOf(const QString& key) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_headings;
    QList<Row> m_rows;
};

} // namespace cairn::ui
