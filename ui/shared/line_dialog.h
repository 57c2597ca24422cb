#pragma once

#include <QDialog>

class QDialogButtonBox;
class QLineEdit;

namespace cairn::ui {

/// A sentence above one line of text, with buttons below.
class LineDialog : public QDialog {
public:
    LineDialog(const QString& title, const QString& sentence, QWidget* parent);

    /// Shows the dialog with this button and Cancel. Returns the line, or an empty string.
    QString ask(const QString& acceptText);

    QLineEdit* const line;
    QDialogButtonBox* const buttons;
};

} // namespace cairn::ui
