#include "ui/shared/form/cell_delegate.h"

#include "core/base/lists.h"
#include "ui/shared/form/cell_model.h"
#include "ui/shared/form/choice_box.h"
#include "ui/shared/form/form_field.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTimer>

namespace cairn::ui {
namespace {

Option optionInCell(const QModelIndex& cell) {
    return cell.data(CellModel::optionRole).value<Option>();
}

void setCell(const QModelIndex& cell, const QString& text, int role) {
    if (cell.isValid())
        const_cast<QAbstractItemModel*>(cell.model())->setData(cell, text, role);
}

} // namespace

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const {
    const Option option = optionInCell(index);
    if (option.kind == Option::Kind::Several && !option.choices.isEmpty()) {
        auto* box = new ChoiceBox(option.kind);
        box->setParent(parent);
        box->setAccessibleName(option.label);
        connect(box, &ChoiceBox::changeWanted, this,
                [cell = QPersistentModelIndex(index)](const QString&, const QString& value) {
                    setCell(cell, value, Qt::EditRole);
                });
        return box;
    }
    auto* line = new QLineEdit(index.data(Qt::EditRole).toString(), parent);
    line->setAccessibleName(option.label);
    if (!option.choices.isEmpty()) {
        line->setCompleter(new QCompleter(mapped(option.choices, &Choice::value), line));
        line->completer()->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    }
    m_typing = {line, index, option.value};
    auto* pause = new QTimer(line);
    pause->setSingleShot(true);
    pause->setInterval(FormField::pauseMilliseconds);
    connect(line, &QLineEdit::textEdited, this, [this, pause] {
        pause->start();
        emit typingChanged(true);
    });
    // An empty cell waits for Enter, since it may remove something.
    connect(pause, &QTimer::timeout, this, [this, line] {
        if (m_typing.line != line || line->text().trimmed().isEmpty())
            return;
        m_typing.hasPaused = true;
        setCell(m_typing.cell, line->text().trimmed(), CellModel::typedRole);
    });
    connect(line, &QObject::destroyed, this, [this] { emit typingChanged(false); });
    return line;
}

/// A line keeps what the user is typing, whatever happens to its cell meanwhile.
void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    if (auto* box = qobject_cast<ChoiceBox*>(editor))
        box->display(optionInCell(index));
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model,
                                const QModelIndex& index) const {
    if (editor != m_typing.line)
        return;
    const Typing typing = std::exchange(m_typing, {});
    if (const QString text = typing.line->text(); text != index.data() || typing.hasPaused)
        model->setData(index, text.trimmed(), Qt::EditRole);
}

void CellDelegate::finishTyping() {
    if (QLineEdit* line = m_typing.line) {
        emit commitData(line);
        emit closeEditor(line);
    }
}

bool CellDelegate::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_typing.line && event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Cancel)) {
        const Typing typing = std::exchange(m_typing, {});
        if (typing.hasPaused || typing.cell.data() != typing.before)
            setCell(typing.cell, typing.before, CellModel::typedRole);
    }
    return QStyledItemDelegate::eventFilter(watched, event);
}

} // namespace cairn::ui
