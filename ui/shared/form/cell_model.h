#pragma once

#include "core/model/table.h"

#include <QAbstractTableModel>

namespace cairn::ui {

/// The cells of a form's table. Setting a cell only asks for the change.
class CellModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Setting this role asks for text that is still being typed.
    static constexpr int typedRole = Qt::UserRole;
    /// The cell as an Option.
    static constexpr int optionRole = Qt::UserRole + 1;

    CellModel(std::shared_ptr<const Table> table, QObject* parent);

    const Table& table() const { return *m_table; }

    /// The new table must have the same columns. Rows that stay keep their selection and editor.
    void display(const std::shared_ptr<const Table>& table);

    void askToRemove(int row);

    /// Returns false if the key is not that of this model's latest request.
    bool takeAnswer(const QString& key, const QString& refusal);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void typingPaused(const QString& key, const QString& text);
    void changeWanted(const QString& key, const QString& value);

private:
    /// The latest request. Its cell shows its text until a table arrives that has the text. If it
    /// was refused, the cell shows the text as an error until the next request.
    struct Request {
        QString key;
        QPersistentModelIndex cell;
        QString text;
        QString refusal;
    };

    Table::Cell cellAt(const QModelIndex& index) const;
    void announceCells();

    std::shared_ptr<const Table> m_table;
    Request m_request;
    /// Keys are positions, so none can be trusted until the table without the row has arrived.
    bool m_isRemoving = false;
};

} // namespace cairn::ui
