#pragma once

#include <QPointer>
#include <QStyledItemDelegate>

class QLineEdit;

namespace cairn::ui {

/// Edits the cells of a CellModel. Text takes effect at each pause in the typing, and Escape puts
/// back the value that the cell had before.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// Asks for the text that is being typed, as Enter would.
    void finishTyping();

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model,
                      const QModelIndex& index) const override;

signals:
    void typingChanged(bool typing) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The cell that is being typed in. A view has at most one.
    struct Typing {
        QPointer<QLineEdit> line;
        QPersistentModelIndex cell;
        QString before;
        bool hasPaused = false;
    };

    mutable Typing m_typing;
};

} // namespace cairn::ui
