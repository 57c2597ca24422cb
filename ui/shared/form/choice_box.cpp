#include "ui/shared/form/choice_box.h"

#include "core/base/lists.h"
#include "ui/shared/form/explained_item.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>
#include <QStandardItemModel>
#include <QStylePainter>
#include <QWheelEvent>

namespace cairn::ui {

ChoiceBox::ChoiceBox(Option::Kind kind) {
    setFocusPolicy(Qt::StrongFocus);
    setMaxVisibleItems(16);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
    if (kind != Option::Kind::Several) {
        setEditable(true);
        setInsertPolicy(NoInsert);
        completer()->setCompletionMode(QCompleter::PopupCompletion);
        completer()->setFilterMode(Qt::MatchContains);
        connect(lineEdit(), &QLineEdit::editingFinished, this, &ChoiceBox::commitText);
    }
    setItemDelegate(new ExplainedItem(ExplainedItem::Explanation::Obstacle, this));
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (isEditable())
            lineEdit()->setModified(false);
        pick(m_option.choices.at(index));
    });
}

void ChoiceBox::display(const Option& option) {
    if (isEditable() && lineEdit()->isModified())
        return; // The user is typing.
    const Option before = std::exchange(m_option, option);
    if (before.choices != option.choices || (!isEditable() && before.value != option.value))
        fill();
    if (!isEditable()) {
        setCurrentIndex(findText(values().value(0)));
        update();
        return;
    }
    setCurrentIndex(findText(option.value));
    lineEdit()->setText(option.value);
    lineEdit()->setCursorPosition(0);
}

void ChoiceBox::fill() {
    const QStringList ticked = values();
    const auto itemFor = [&](const Choice& choice) {
        auto* item = new QStandardItem(choice.label);
        const bool mendable = !choice.remedy.title.isEmpty();
        item->setEnabled(choice.blockedReason.isEmpty() || choice.changesDefaults || mendable);
        item->setData(mendable ? choice.blockedReason + "\n→ " + choice.remedy.title
                               : choice.blockedReason,
                      ExplainedItem::explanationRole);
        if (!isEditable())
            item->setCheckState(ticked.contains(choice.value) ? Qt::Checked : Qt::Unchecked);
        return item;
    };
    clear();
    qobject_cast<QStandardItemModel*>(model())->invisibleRootItem()->appendRows(
        mapped(m_option.choices, itemFor));
}

void ChoiceBox::showPrices(const QList<Choice>& priced) {
    auto* items = qobject_cast<QStandardItemModel*>(model());
    const QSignalBlocker unannounced(items); // Or the box would put the item's text into its line.
    for (int i = 0; i < count(); ++i) {
        const Choice* choice = findBy(priced, &Choice::value, m_option.choices[i].value);
        const QString price = choice ? priceText(choice->builds) : QString();
        items->item(i)->setData(price, ExplainedItem::priceRole);
        items->item(i)->setAccessibleText((itemText(i) + ' ' + price).trimmed());
    }
    view()->viewport()->update();
}

void ChoiceBox::pick(const Choice& choice) {
    if (!choice.remedy.title.isEmpty()) {
        emit changeWanted(choice.remedy.key, choice.remedy.value);
    } else if (isEditable()) {
        emit changeWanted(m_option.key, choice.value);
    } else {
        // The newest goes last, which is the one that stays if values exclude each other.
        QStringList ticked = values();
        if (!ticked.removeOne(choice.value))
            ticked.append(choice.value);
        emit changeWanted(m_option.key, ticked.join(','));
    }
}

void ChoiceBox::commitText() {
    if (!lineEdit()->isModified())
        return;
    lineEdit()->setModified(false);
    const Choice* choice = findBy(m_option.choices, &Choice::label, currentText());
    if (choice && (choice->blockedReason.isEmpty() || !choice->remedy.title.isEmpty()))
        pick(*choice);
    else
        emit changeWanted(m_option.key, currentText().trimmed());
}

void ChoiceBox::showPopup() {
    const int wanted = view()->sizeHintForColumn(0) + 30;
    view()->setMinimumWidth(std::min(wanted, screen()->availableSize().width()));
    QComboBox::showPopup();
}

/// A key that would step to the next choice unseen shows the list instead, with its reasons.
void ChoiceBox::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || (key == Qt::Key_Space && !isEditable()))
        showPopup();
    else if (isEditable() && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
        QComboBox::keyPressEvent(event);
    else
        event->ignore();
}

void ChoiceBox::paintEvent(QPaintEvent* event) {
    if (isEditable())
        return QComboBox::paintEvent(event);
    QStylePainter painter(this);
    QStyleOptionComboBox look;
    initStyleOption(&look);
    const QRect room =
        style()->subControlRect(QStyle::CC_ComboBox, &look, QStyle::SC_ComboBoxEditField, this);
    look.currentText = fontMetrics().elidedText(values().join(", "), Qt::ElideRight, room.width());
    painter.drawComplexControl(QStyle::CC_ComboBox, look);
    painter.drawControl(QStyle::CE_ComboBoxLabel, look);
}

/// Scrolling through the form must not edit the recipe.
void ChoiceBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace cairn::ui
