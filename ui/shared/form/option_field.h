#pragma once

#include "core/model/option.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QToolButton;

namespace cairn::ui {

class ChoiceBox;
class BlockedNote;

/// One Option: its name, its control, its description, and what stands in its way. It only asks
/// for changes: what it shows always comes from the text.
class OptionField : public QWidget {
    Q_OBJECT

public:
    /// The fields of a form share `labelWidth`, so that their controls line up.
    OptionField(const Option& option, int labelWidth);

    /// True if this field can show the option without being made anew.
    bool fits(const Option& option) const;
    void display(const Option& option);
    const Option& option() const { return m_option; }

    /// The field is highlighted while the text cursor is on its line.
    void setMarked(bool marked);
    bool isMarked() const { return m_isMarked; }

    /// Asks for the text that is being typed, as Enter would.
    void finishTyping();

signals:
    void typingChanged(bool typing);

    /// Plain text takes effect at each pause, though it may be unfinished.
    void typingPaused(const QString& text);
    void changeWanted(const QString& key, const QString& value);
    void placeChosen(const cairn::Location& location);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeControl();
    void toggle(bool on);
    void reportPauses();
    QLayout* makeButtons();
    void arrange(int labelWidth);
    void ask(const QString& key, const QString& value);
    void displayFlag();
    void displayText();

    Option m_option;
    bool m_isMarked = false;
    QWidget* m_control = nullptr; ///< One of the next three.
    QCheckBox* m_flag = nullptr;
    ChoiceBox* m_choice = nullptr;
    QLineEdit* m_text = nullptr;
    QWidget* m_name = nullptr; ///< A label, or the flag.
    QLabel* m_help;
    QToolButton* m_trouble;
    QToolButton* m_reset;
    BlockedNote* m_blockedNote = nullptr;
};

} // namespace cairn::ui
