#include "ui/shared/form/choice_box.h"

#include "core/base/lists.h"
#include "ui/shared/look.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>
#include <QStandardItemModel>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace cairn::ui {
namespace {

constexpr int reasonRole = Qt::AccessibleDescriptionRole;
constexpr int reasonWidth = 380;
constexpr int reasonIndent = 24;
constexpr int padding = 3;

/// Draws a choice's reason below it, so that it can be read without a pointer.
class ExplainedChoice final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QSize line = QStyledItemDelegate::sizeHint(option, index) + QSize(0, 2 * padding);
        const QString reason = index.data(reasonRole).toString();
        if (reason.isEmpty())
            return line;
        const QRect text = QFontMetrics(smaller(option.font))
                               .boundingRect({0, 0, reasonWidth, 0}, Qt::TextWordWrap, reason);
        return {std::max(line.width(), reasonIndent + text.width()),
                line.height() + text.height() + padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QString reason = index.data(reasonRole).toString();
        if (reason.isEmpty())
            return QStyledItemDelegate::paint(painter, option, index);
        const bool lit = option.state.testFlags(QStyle::State_Selected | QStyle::State_Enabled);
        const QColor colour = lit ? option.palette.color(QPalette::HighlightedText) : faded(0.6);
        if (lit)
            painter->fillRect(option.rect, option.palette.highlight());
        QStyleOptionViewItem line = option;
        line.rect.setHeight(QStyledItemDelegate::sizeHint(option, index).height() + (2 * padding));
        line.palette.setColor(QPalette::Text, faded(0.45));
        line.state &= ~QStyle::State_HasFocus;
        QStyledItemDelegate::paint(painter, line, index);
        painter->save();
        painter->setFont(smaller(option.font));
        painter->setPen(colour);
        painter->drawText(option.rect.adjusted(reasonIndent, line.rect.height(), 0, 0),
                          Qt::TextWordWrap, reason);
        painter->restore();
    }

private:
    static QFont smaller(QFont font) {
        font.setPointSizeF(font.pointSizeF() * 0.92);
        font.setBold(false);
        return font;
    }
};

} // namespace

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
    setItemDelegate(new ExplainedChoice(this));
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
                      reasonRole);
        if (!isEditable())
            item->setCheckState(ticked.contains(choice.value) ? Qt::Checked : Qt::Unchecked);
        return item;
    };
    clear();
    qobject_cast<QStandardItemModel*>(model())->invisibleRootItem()->appendRows(
        mapped(m_option.choices, itemFor));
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
