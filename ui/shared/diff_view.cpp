#include "ui/shared/diff_view.h"

#include "ui/shared/syntax.h"

#include <QEvent>
#include <QFontDatabase>
#include <QPlainTextEdit>

namespace cairn::ui {

DiffView::DiffView(const QString& accessibleName)
    : Placeholder(new QPlainTextEdit),
      m_text(findChild<QPlainTextEdit*>()),
      m_syntax(new Syntax(m_text, "Diff")) {
    m_text->setAccessibleName(accessibleName);
    m_text->setReadOnly(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
}

void DiffView::display(const Result<QByteArray>& diff, const QString& ifEmpty) {
    if (const QString text = QString::fromUtf8(diff.value_or("")); text != m_text->toPlainText())
        m_text->setPlainText(text);
    setMessage(!diff ? toText(diff.error()) : diff->isEmpty() ? ifEmpty : QString());
}

void DiffView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        m_syntax->followPalette();
    Placeholder::changeEvent(event);
}

} // namespace cairn::ui
