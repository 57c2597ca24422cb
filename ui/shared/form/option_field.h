#pragma once

#include "core/model/option.h"
#include "ui/shared/form/form_field.h"

class QCheckBox;
class QLineEdit;
class QTimer;
class QToolButton;

namespace cairn::ui {

class ChoiceBox;
class BlockedNote;
class LinesEdit;

/// One Option: its name, its control, its description, and what stands in its way.
class OptionField : public FormField {
    Q_OBJECT

public:
    /// The fields of a form share `labelWidth`, so that their controls line up.
    OptionField(const Option& option, int labelWidth);

    /// True if this field can show the option without being made anew.
    bool fits(const Option& option) const;
    void display(const Option& option);
    /// Takes the prices of the option's choices, and changes nothing else.
    void showPrices(const QList<Choice>& priced);
    const Option& option() const { return m_option; }

    /// The field is highlighted while the text cursor is on its line.
    void setMarked(bool marked);
    bool isMarked() const { return m_isMarked; }

    void finishTyping() override;
    void takeAnswer(const QString& key, const QString& refusal) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeControl();
    void toggle(bool on);
    QWidget* makeLine();
    QWidget* makeLines();
    QTimer* makePause();
    bool isModified() const;
    QString typedText() const;
    void commitText();
    QLayout* makeButtons();
    void arrange(int labelWidth);
    void ask(const QString& key, const QString& value);
    void displayFlag();
    void displayText();

    Option m_option;
    bool m_isMarked = false;
    /// Blanks at the ends of the text matter, as in a piece of a longer command.
    bool m_keepsBlanks = false;
    QString m_paused;                 ///< The text at the last pause.
    std::optional<QString> m_written; ///< The same, once it is in the document.
    QWidget* m_control = nullptr;     ///< One of the next four.
    QCheckBox* m_flag = nullptr;
    ChoiceBox* m_choice = nullptr;
    QLineEdit* m_text = nullptr;
    LinesEdit* m_lines = nullptr;
    QWidget* m_name = nullptr; ///< A label, or the flag.
    QLabel* m_help;
    QLabel* m_refusal;
    QLabel* m_price; ///< Of toggling the flag.
    QToolButton* m_trouble;
    QToolButton* m_reset;
    BlockedNote* m_blockedNote = nullptr;
};

} // namespace cairn::ui
