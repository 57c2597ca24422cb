#pragma once

#include "core/model/table.h"
#include "ui/shared/form/form_field.h"

class QLineEdit;
class QSortFilterProxyModel;
class QTableView;
class QToolButton;

namespace cairn::ui {

class CellDelegate;
class CellModel;
class RowDetails;

/// The table of a group, with a filter above it and the details of the selected row below it.
class TableField : public FormField {
    Q_OBJECT

public:
    TableField(const OptionGroup& group, int labelWidth);

    /// True if this field can show the group's table without being made anew.
    bool fits(const OptionGroup& group) const;
    void display(const std::shared_ptr<const Table>& table);

    /// Where the selected row is written.
    Location location() const;

    /// Selects the row that is written at this place, if there is such a row.
    bool markRowAt(const Location& place);

    void finishTyping() override;
    void takeAnswer(const QString& key, const QString& refusal) override;

signals:
    /// The user has moved to another row.
    void rowEntered(const cairn::Location& location);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpView();
    void arrange();
    const Table::Row* currentRow() const;
    void select(int row);
    void removeCurrentRow();
    void showCurrentRow();
    void fitRows();
    void fitColumns();

    const QString m_title;
    CellModel* m_cells;
    QSortFilterProxyModel* m_filtered;
    CellDelegate* m_delegate;
    QLineEdit* m_filter;
    QTableView* m_view;
    QLabel* m_note; ///< About the current cell.
    QToolButton* m_jump;
    QToolButton* m_remove;
    QWidget* m_foot;
    QLabel* m_refusal;
    RowDetails* m_details;
};

} // namespace cairn::ui
