#include "ui/shared/form/option_field.h"

#include "core/base/lists.h"
#include "ui/shared/arrange.h"
#include "ui/shared/form/blocked_note.h"
#include "ui/shared/form/choice_box.h"
#include "ui/shared/form/explained_item.h"
#include "ui/shared/form/lines_edit.h"
#include "ui/shared/form/remedy_question.h"
#include "ui/shared/form/words_edit.h"
#include "ui/shared/look.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFontDatabase>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QTimer>
#include <QToolButton>

namespace cairn::ui {
namespace {

constexpr int widestFlag = 190;

} // namespace

OptionField::OptionField(const Option& option, int labelWidth)
    : m_option(option),
      m_help(quietLabel()),
      m_refusal(plainLabel()),
      m_price(quietLabel()),
      m_trouble(new QToolButton),
      m_reset(iconButton("edit-undo", tr("Reset %1").arg(option.label))) {
    m_control = makeControl();
    m_control->setObjectName(option.key);
    m_control->setAccessibleName(option.label);
    m_help->setMinimumWidth(1); // A long word must not widen the form.
    m_refusal->hide();
    m_price->setWordWrap(false);
    m_price->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_price->hide();
    arrange(labelWidth);
    display(option);
    if (const auto* line = findChild<QLineEdit*>()) {
        connect(line, &QLineEdit::textEdited, this, [this] { emit typingChanged(true); });
        connect(line, &QLineEdit::editingFinished, this, [this] { emit typingChanged(false); });
    }
    if (!m_flag)
        m_control->installEventFilter(this);
}

void OptionField::finishTyping() {
    if (!isModified())
        return;
    if (m_lines)
        emit m_lines->editingFinished();
    else
        emit findChild<QLineEdit*>()->editingFinished();
}

bool OptionField::isModified() const {
    if (m_lines)
        return m_lines->document()->isModified();
    const auto* line = findChild<QLineEdit*>();
    return line && line->isModified();
}

void OptionField::takeAnswer(const QString& key, const QString& refusal) {
    if (key != m_option.key)
        return;
    showRefusal(m_refusal, refusal);
    m_written = refusal.isEmpty() && !m_paused.isEmpty() ? std::optional(m_paused) : std::nullopt;
}

/// Once its text is in the document, Undo and Redo in a field are those of the window.
bool OptionField::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || isModified())
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
}

QWidget* OptionField::makeControl() {
    using enum Option::Kind;
    if (m_option.kind == Flag) {
        m_flag = new QCheckBox(
            plainTitle(fontMetrics().elidedText(m_option.label, Qt::ElideRight, widestFlag)));
        connect(m_flag, &QCheckBox::clicked, this, &OptionField::toggle);
        m_blockedNote = new BlockedNote;
        connect(m_blockedNote, &BlockedNote::remedyWanted, this, &OptionField::ask);
        return m_flag;
    }
    const bool suggests = m_option.kind == Text && !m_option.choices.isEmpty();
    if ((m_option.kind == Choice || m_option.kind == Several || suggests) && !m_option.computed) {
        m_choice = new ChoiceBox(m_option.kind);
        connect(m_choice, &ChoiceBox::changeWanted, this, &OptionField::changeWanted);
        return m_choice;
    }
    const bool hasLines = m_option.kind == Lines || m_option.kind == Code;
    return hasLines && !m_option.computed ? makeLines() : makeLine();
}

QWidget* OptionField::makeLines() {
    m_lines = new LinesEdit;
    if (m_option.kind == Option::Kind::Code)
        m_lines->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    connect(m_lines, &LinesEdit::textEdited, makePause(), qOverload<>(&QTimer::start));
    connect(m_lines, &LinesEdit::textEdited, this, [this] { emit typingChanged(true); });
    connect(m_lines, &LinesEdit::editingFinished, this, [this] {
        commitText();
        emit typingChanged(false);
    });
    return m_lines;
}

QWidget* OptionField::makeLine() {
    m_text = m_option.kind == Option::Kind::Words ? new WordsEdit : new QLineEdit;
    connect(m_text, &QLineEdit::editingFinished, this, &OptionField::commitText);
    if (m_option.kind == Option::Kind::Text)
        connect(m_text, &QLineEdit::textEdited, makePause(), qOverload<>(&QTimer::start));
    if (m_option.computed) {
        m_text->setReadOnly(true);
        QFont italic;
        italic.setItalic(true);
        m_text->setFont(italic);
        setBackground(m_text, QPalette::Base, Qt::transparent);
    }
    return m_text;
}

void OptionField::toggle(bool on) {
    const Remedy remedy = m_option.choices.value(0).remedy;
    if (remedy.answers.isEmpty())
        return ask(m_option.key, on ? "true" : "false");
    m_flag->setChecked(!on); // It stays as it is until the question has been answered.
    askFor(remedy, this, [=, this](const QString& value) { ask(remedy.key, value); });
}

/// An empty field waits for Enter, since it may remove the option.
QTimer* OptionField::makePause() {
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(pauseMilliseconds);
    connect(pause, &QTimer::timeout, this, [this] {
        if (!isModified() || typedText().trimmed().isEmpty())
            return;
        m_paused = typedText();
        m_written.reset();
        emit typingPaused(m_option.key, m_paused);
    });
    return pause;
}

QString OptionField::typedText() const {
    const QString text = m_lines ? m_lines->text() : m_text->text();
    return m_keepsBlanks ? text : text.trimmed();
}

/// Text that a pause has written is not sent again. Code that has become a string would otherwise
/// be put into quotes a second time.
void OptionField::commitText() {
    if (!isModified())
        return;
    if (m_lines)
        m_lines->document()->setModified(false);
    else
        m_text->setModified(false);
    m_paused.clear();
    if (std::exchange(m_written, {}) != typedText())
        emit changeWanted(m_option.key, typedText());
}

void OptionField::setMarked(bool marked) {
    if (std::exchange(m_isMarked, marked) != marked)
        update();
}

void OptionField::paintEvent(QPaintEvent* /*event*/) {
    if (m_isMarked)
        QPainter(this).fillRect(rect(), markerColour());
}

QLayout* OptionField::makeButtons() {
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    const auto jump = [this] { emit placeChosen(m_option.location); };
    const auto empty = [this] { ask(m_option.key, {}); };
    const auto add = [&](QToolButton* button, auto act) {
        connect(button, &QToolButton::clicked, this, act);
        buttons->addWidget(button);
    };
    m_trouble->setIcon(iconOf(Mark::Error));
    m_trouble->setAutoRaise(true);
    buttons->addWidget(m_price);
    add(m_trouble, jump);
    add(m_reset, empty);
    if (m_option.computed)
        add(iconButton("document-edit", tr("The recipe computes this. Go to its line")), jump);
    if (m_option.removable)
        add(iconButton("list-remove", tr("Remove %1").arg(m_option.label)), empty);
    return buttons;
}

/// A flag is its own label, and words and code need the whole width. These have their description
/// beside their name, and any other has it below.
void OptionField::arrange(int labelWidth) {
    m_name = m_flag;
    if (!m_flag) {
        QLabel* label =
            plainLabel(fontMetrics().elidedText(m_option.label, Qt::ElideRight, labelWidth));
        label->setWordWrap(false);
        label->setFixedWidth(labelWidth);
        label->setToolTip(plainTip(m_option.label));
        m_name = label;
    }
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->setColumnMinimumWidth(0, labelWidth + 6);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_name, 0, 0, m_flag || m_lines ? Qt::AlignTop : Qt::Alignment());
    grid->addWidget(m_refusal, 2, 1, 1, 2);
    if (m_option.kind == Option::Kind::Lines)
        m_name->setContentsMargins(0, smallGap, 0, 0);
    if (m_flag) {
        // The same height with or without a button, so that no row moves under the pointer.
        m_flag->setMinimumHeight(m_reset->sizeHint().height());
        m_help->setContentsMargins(0, (m_flag->minimumHeight() - fontMetrics().height()) / 2, 0, 0);
        m_help->setAlignment(Qt::AlignTop);
        grid->addWidget(m_help, 0, 1);
        grid->addLayout(makeButtons(), 0, 2, Qt::AlignTop);
        grid->addWidget(m_blockedNote, 1, 0, 1, 3);
    } else if (m_option.kind == Option::Kind::Words || m_option.kind == Option::Kind::Code) {
        grid->addWidget(m_help, 0, 1);
        grid->addWidget(m_control, 1, 0, 1, 2);
        grid->addLayout(makeButtons(), 1, 2, Qt::AlignTop);
    } else {
        grid->addWidget(m_control, 0, 1);
        grid->addLayout(makeButtons(), 0, 2, m_lines ? Qt::AlignTop : Qt::Alignment());
        grid->addWidget(m_help, 1, 1, 1, 2);
    }
}

/// For a button that is about to vanish, which would send the focus and the view elsewhere.
void OptionField::ask(const QString& key, const QString& value) {
    if (isAncestorOf(window()->focusWidget()))
        (m_control->isEnabled() ? m_control : this)->setFocus();
    emit changeWanted(key, value);
}

bool OptionField::fits(const Option& option) const {
    const auto shape = [](const Option& o) {
        return std::tie(o.key, o.kind, o.computed, o.removable);
    };
    return shape(m_option) == shape(option);
}

void OptionField::display(const Option& option) {
    if (m_option.value != option.value && !isModified())
        showRefusal(m_refusal, {});
    m_option = option;
    m_keepsBlanks = m_keepsBlanks || option.value != option.value.trimmed();
    m_trouble->setVisible(!option.trouble.isEmpty());
    m_trouble->setToolTip(plainTip(option.trouble));
    m_trouble->setAccessibleName(tr("%1: %2").arg(option.label, option.trouble));
    m_reset->setVisible(option.chosen);
    m_help->setText(option.help);
    m_help->setVisible(m_flag || !option.help.isEmpty());
    m_control->setAccessibleDescription(option.help);
    if (m_name->font().bold() != option.chosen) {
        QFont font;
        font.setBold(option.chosen);
        m_name->setFont(font);
    }
    if (m_flag)
        displayFlag();
    else if (m_choice)
        m_choice->display(option);
    else if (!isModified()) // Or else the user is typing.
        displayText();
}

void OptionField::showPrices(const QList<Choice>& priced) {
    if (m_choice)
        m_choice->showPrices(priced);
    if (!m_flag)
        return;
    const std::optional<qsizetype> builds = priced.value(0).builds;
    const QString toggled = m_option.value == u"true" ? tr("Off: %1") : tr("On: %1");
    m_price->setText(builds ? toggled.arg(priceText(builds)) : QString());
    // The room is there before the price, so that no row moves under the pointer.
    m_price->setMinimumSize(fontMetrics().horizontalAdvance(tr("Off: %1").arg(priceText(1000))),
                            m_flag->minimumHeight());
    m_price->setVisible(!priced.isEmpty());
}

void OptionField::displayFlag() {
    Choice other = m_option.choices.value(0);
    if (!other.remedy.answers.isEmpty())
        other = {}; // A click asks for the second value, so nothing is in the way.
    const bool possible =
        other.blockedReason.isEmpty() || (other.changesDefaults && other.remedy.title.isEmpty());
    if (!possible && m_flag->hasFocus())
        setFocus();
    m_flag->setChecked(m_option.value == u"true");
    m_flag->setEnabled(possible && !m_option.computed);
    m_flag->setAccessibleDescription((m_option.help + '\n' + other.blockedReason).trimmed());
    if (m_flag->isEnabled() && hasFocus())
        m_flag->setFocus();
    m_blockedNote->display(other, m_flag->isChecked());
}

void OptionField::displayText() {
    if (m_lines) {
        if (m_lines->text() != m_option.value)
            m_lines->setText(m_option.value);
        return;
    }
    if (auto* words = qobject_cast<WordsEdit*>(m_text))
        words->setWords(mapped(m_option.choices, &Choice::value));
    if (m_text->text() == m_option.value)
        return;
    m_text->setText(m_option.value);
    m_text->setCursorPosition(0);
}

} // namespace cairn::ui
