#include "ui/inspector/option_field.h"

#include "core/base/lists.h"
#include "ui/look.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QStandardItemModel>
#include <QToolButton>
#include <QWheelEvent>

namespace cairn::ui {
namespace {

/// Scrolling through the form must not edit the recipe.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    void showPopup() override {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + 40);
        QComboBox::showPopup();
    }
};

} // namespace

OptionField::OptionField(const Option& option) : m_option(option), m_trouble(new QToolButton) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    QWidget* control = makeControl();
    control->setObjectName(option.key);
    control->setAccessibleName(option.label);
    setFocusProxy(control);
    layout->addWidget(control, 1);

    const auto jump = [this] { emit placeChosen(m_option.location); };
    m_trouble->setIcon(iconOf(Mark::Error));
    m_trouble->setAutoRaise(true);
    connect(m_trouble, &QToolButton::clicked, this, jump);
    layout->addWidget(m_trouble);
    if (option.computed) {
        QToolButton* source =
            iconButton("document-edit", tr("The recipe computes this. Go to its line"));
        connect(source, &QToolButton::clicked, this, jump);
        layout->addWidget(source);
    }
    if (option.removable) {
        QToolButton* remove = iconButton("list-remove", tr("Remove %1").arg(option.label));
        connect(remove, &QToolButton::clicked, this,
                [this] { emit changeWanted(m_option.key, {}); });
        layout->addWidget(remove);
    }
    display(option);
}

QWidget* OptionField::makeControl() {
    if (m_option.kind == Option::Kind::Flag) {
        m_flag = new QCheckBox;
        m_flag->setEnabled(!m_option.computed);
        connect(m_flag, &QCheckBox::clicked, this,
                [this](bool on) { emit changeWanted(m_option.key, on ? "true" : "false"); });
        return m_flag;
    }
    if (m_option.kind == Option::Kind::Choice && !m_option.computed)
        return makeChoice();
    m_text = new QLineEdit;
    connect(m_text, &QLineEdit::editingFinished, this, &OptionField::commitText);
    if (m_option.computed) {
        m_text->setReadOnly(true);
        m_text->setStyleSheet("QLineEdit { background: transparent; font-style: italic; }");
    }
    return m_text;
}

QWidget* OptionField::makeChoice() {
    m_choice = new SteadyComboBox;
    m_choice->setEditable(true);
    m_choice->setFocusPolicy(Qt::StrongFocus);
    m_choice->setInsertPolicy(QComboBox::NoInsert);
    m_choice->setMaxVisibleItems(20);
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(4);
    m_choice->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_choice->completer()->setFilterMode(Qt::MatchContains);
    m_text = m_choice->lineEdit();
    connect(m_text, &QLineEdit::editingFinished, this, &OptionField::commitText);
    connect(m_choice, &QComboBox::activated, this, [this](int index) {
        m_text->setModified(false);
        emit changeWanted(m_option.key, m_option.choices[index].value);
    });
    fillChoices();
    return m_choice;
}

void OptionField::fillChoices() {
    m_choice->clear();
    auto* model = qobject_cast<QStandardItemModel*>(m_choice->model());
    for (const Choice& choice : std::as_const(m_option.choices)) {
        auto* item = new QStandardItem(choice.label);
        item->setEnabled(choice.obstacle.isEmpty());
        item->setToolTip(plainTip(choice.obstacle));
        model->appendRow(item);
    }
}

void OptionField::commitText() {
    if (!m_text->isModified())
        return;
    m_text->setModified(false);
    const Choice* choice = findBy(m_option.choices, &Choice::label, m_text->text());
    emit changeWanted(m_option.key, choice && choice->obstacle.isEmpty()
                                        ? choice->value
                                        : m_text->text().trimmed());
}

bool OptionField::fits(const Option& option) const {
    const auto shape = [](const Option& o) {
        return std::tie(o.key, o.kind, o.computed, o.removable);
    };
    return shape(m_option) == shape(option);
}

void OptionField::display(const Option& option) {
    m_trouble->setVisible(!option.trouble.isEmpty());
    m_trouble->setToolTip(plainTip(option.trouble));
    m_trouble->setAccessibleName(tr("%1: %2").arg(option.label, option.trouble));
    focusProxy()->setToolTip(plainTip(option.help));
    if (m_text && m_text->isModified())
        return; // The user is typing.

    const bool newChoices = m_option.choices != option.choices;
    m_option = option;
    if (m_flag)
        m_flag->setChecked(option.value == u"true");
    if (m_choice && newChoices)
        fillChoices();
    if (m_choice)
        m_choice->setCurrentIndex(m_choice->findText(option.value));
    if (m_text) {
        m_text->setText(option.value);
        m_text->setCursorPosition(0);
    }
}

} // namespace cairn::ui
