#pragma once

#include <QPlainTextEdit>

namespace cairn::ui {

/// A field for several lines, which grows with its text. Tab leaves the field.
class LinesEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    LinesEdit();

    /// Unlike toPlainText(), this keeps non-breaking spaces.
    QString text() const;

    /// The cursor stays where it is, as far as it can.
    void setText(const QString& text);

signals:
    /// As QLineEdit has them.
    void textEdited();
    void editingFinished();

protected:
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    bool m_isBeingSet = false;
};

} // namespace cairn::ui
