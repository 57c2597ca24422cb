#pragma once

#include "core/model/option.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QToolButton;

namespace cairn::ui {

/// The control for one Option. It only asks for changes: what it shows always comes from the text.
class OptionField : public QWidget {
    Q_OBJECT

public:
    explicit OptionField(const Option& option);

    /// True if this field can show the option without being made anew.
    bool fits(const Option& option) const;
    void display(const Option& option);

signals:
    void changeWanted(const QString& key, const QString& value);
    void placeChosen(const cairn::Location& location);

private:
    QWidget* makeControl();
    QWidget* makeChoice();
    void commitText();
    void fillChoices();

    Option m_option;
    QCheckBox* m_flag = nullptr;
    QComboBox* m_choice = nullptr;
    QLineEdit* m_text = nullptr;
    QToolButton* m_trouble;
};

} // namespace cairn::ui
