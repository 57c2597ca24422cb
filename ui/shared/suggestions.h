#pragma once

#include "ui/shared/table_model.h"

#include <QPointer>
#include <QTableView>
#include <QTimer>

namespace cairn::ui {

/// A short list that floats over the window beside a field. The field keeps the focus, and while
/// the list shows, it takes the arrows, Enter, Tab and Escape from that field.
class Suggestions : public QTableView {
    Q_OBJECT

public:
    Suggestions(const QString& accessibleName, QWidget* parent);

    /// Rows have a name and a remark. The place is in the field's coordinates.
    void offer(const QList<TableModel::Row>& rows, QWidget* field, const QRect& place);

    /// Takes no more keys, and hides in a moment unless it is offered anew, so it does not flicker.
    void lapse();

signals:
    void chosen(int row);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    bool takeKey(int key);
    void choose(const QModelIndex& index);

    TableModel* m_model;
    QPointer<QWidget> m_field;
    QTimer m_lapsing;
};

} // namespace cairn::ui
