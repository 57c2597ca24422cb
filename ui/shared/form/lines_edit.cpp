#include "ui/shared/form/lines_edit.h"

#include <QAbstractTextDocumentLayout>
#include <QScopedValueRollback>

namespace cairn::ui {

LinesEdit::LinesEdit() {
    setTabChangesFocus(true);
    setMinimumWidth(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_isBeingSet)
            emit textEdited();
    });
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &LinesEdit::fitHeight);
    fitHeight();
}

QString LinesEdit::text() const {
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n');
}

void LinesEdit::setText(const QString& text) {
    const QScopedValueRollback beingSet(m_isBeingSet, true);
    const int position = textCursor().position();
    setPlainText(text);
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    setTextCursor(cursor);
    fitHeight();
}

void LinesEdit::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    emit editingFinished();
}

/// The layout of plain text gives its height in lines.
void LinesEdit::fitHeight() {
    constexpr int mostLines = 8;
    const int lines = std::clamp(qRound(document()->size().height()), 1, mostLines);
    const int margins = 2 * (qRound(document()->documentMargin()) + frameWidth() + 1);
    setFixedHeight((lines * (fontMetrics().lineSpacing() + 1)) + margins);
}

} // namespace cairn::ui
