#include "ui/shared/form/lines_edit.h"

#include <QAbstractTextDocumentLayout>
#include <QScopedValueRollback>
#include <QTextBlock>

namespace cairn::ui {

LinesEdit::LinesEdit() {
    setTabChangesFocus(true);
    setMinimumWidth(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        fitHeight();
        if (!m_isBeingSet)
            emit textEdited();
    });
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
}

void LinesEdit::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    emit editingFinished();
}

void LinesEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitHeight();
}

void LinesEdit::fitHeight() {
    constexpr int mostLines = 8;
    int lines = 0;
    for (QTextBlock block = document()->begin(); block.isValid() && lines < mostLines;
         block = block.next()) {
        document()->documentLayout()->blockBoundingRect(block); // This wraps the block.
        lines += std::max(1, block.lineCount());
    }
    const int margins = 2 * (qRound(document()->documentMargin()) + frameWidth() + 1);
    setFixedHeight((std::min(lines, mostLines) * (fontMetrics().lineSpacing() + 1)) + margins);
}

} // namespace cairn::ui
