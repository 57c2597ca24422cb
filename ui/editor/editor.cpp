#include "ui/editor/editor.h"

#include "ui/look.h"
#include "ui/syntax.h"

#include <QFontDatabase>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <QToolTip>

#include <ranges>

namespace cairn::ui {
namespace {

constexpr int markSize = 14;
constexpr int gutterPadding = 5;
constexpr int indentWidth = 4;

/// As differenceBetween(), but never through the middle of a surrogate pair.
Difference changeBetween(const QString& before, const QString& after) {
    Difference change = differenceBetween(before, after);
    if (change.start > 0 && before[change.start - 1].isHighSurrogate())
        change = {change.start - 1, change.removed + 1, change.added + 1};
    if (const qsizetype end = change.start + change.removed;
        end < before.size() && before[end].isLowSurrogate())
        change = {change.start, change.removed + 1, change.added + 1};
    return change;
}

QTextCursor selecting(QTextDocument* text, qsizetype begin, qsizetype end) {
    QTextCursor cursor(text);
    cursor.setPosition(std::min(static_cast<int>(begin), text->characterCount() - 1));
    cursor.setPosition(std::min(static_cast<int>(end), text->characterCount() - 1),
                       QTextCursor::KeepAnchor);
    return cursor;
}

} // namespace

Editor::Editor(Document& source, const QString& syntax)
    : m_source(source), m_highlighter(new Syntax(this, syntax)), m_gutter(new QWidget(this)) {
    setAccessibleName(tr("Text of %1").arg(source.file().title()));
    setFrameShape(QFrame::NoFrame);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    setPlainText(source.map().text());
    m_shown = shownText();
    m_gutter->installEventFilter(this);

    connect(this, &QPlainTextEdit::textChanged, this, &Editor::sendToDocument);
    connect(&source, &Document::changed, this, &Editor::takeFromDocument);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &Editor::decorate);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &Editor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
}

/// toPlainText() would turn no-break spaces into spaces.
QString Editor::shownText() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void Editor::sendToDocument() {
    if (m_synchronising)
        return;
    const QScopedValueRollback guard(m_synchronising, true);
    const QString before = std::exchange(m_shown, shownText());
    if (before == m_shown)
        return;
    const Difference change = changeBetween(before, m_shown);
    m_source.type(change.start, change.removed, m_shown.mid(change.start, change.added));
}

void Editor::takeFromDocument() {
    if (m_synchronising)
        return;
    const QScopedValueRollback guard(m_synchronising, true);
    const QString& text = m_source.map().text();
    const Difference change = changeBetween(m_shown, text);
    QTextCursor cursor = selecting(document(), change.start, change.start + change.removed);
    cursor.insertText(text.mid(change.start, change.added));
    setTextCursor(cursor);
    m_shown = shownText();
}

void Editor::setProblems(const Problems& problems) {
    m_underlines.clear();
    for (const Problem& problem : problems) {
        const auto underline = [&](const Location& at, const QString& message) {
            if (at.file != m_source.file().id() || at.line == 0)
                return;
            const TextMap& map = m_source.map();
            const qsizetype end = map.positionOf(at.span.end);
            const qsizetype begin =
                std::min(map.positionOf(at.span.begin), std::max<qsizetype>(end - 1, 0));
            m_underlines.append({selecting(document(), begin, end), problem.severity, message});
        };
        underline(problem.location, problem.message);
        for (const Note& note : problem.related)
            underline(note.location, note.message);
    }
    decorate();
}

void Editor::goTo(const Location& location) {
    const TextMap& map = m_source.map();
    const bool onlyLine = location.span == Span() && location.line > 0;
    const qsizetype position =
        map.positionOf(onlyLine ? map.offsetOfLine(location.line) : location.span.begin);
    setTextCursor(selecting(document(), position, position));
    centerCursor();
    setFocus();
}

void Editor::applyTheme() {
    m_highlighter->followPalette();
    decorate();
}

void Editor::decorate() {
    QTextEdit::ExtraSelection line{textCursor(), {}};
    line.cursor.clearSelection();
    line.format.setBackground(faded(0.05));
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> selections{line};
    for (const Underline& underline : std::as_const(m_underlines) | std::views::reverse) {
        QTextCharFormat format;
        format.setUnderlineStyle(underline.severity == Severity::Hint
                                     ? QTextCharFormat::DotLine
                                     : QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colourOf(markOf(underline.severity)));
        selections.append({underline.range, format});
    }
    setExtraSelections(selections);
    m_gutter->update();
}

void Editor::placeGutter() {
    const int digits = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10)));
    const int width = markSize + digits + (3 * gutterPadding);
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width,
                          contentsRect().height());
}

void Editor::paintGutter() {
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), faded(0.03));
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRect line = blockBoundingGeometry(block).translated(contentOffset()).toRect();
        if (line.top() > height())
            break;
        const QRect cell(0, line.top(), m_gutter->width() - gutterPadding, fontMetrics().height());
        painter.setPen(faded(block == textCursor().block() ? 0.9 : 0.5));
        painter.drawText(cell, Qt::AlignRight, QString::number(block.blockNumber() + 1));
        // Problems come errors first, so the first on a line is its worst.
        const auto worst = std::ranges::find_if(m_underlines, [&](const Underline& u) {
            return block.contains(u.range.selectionStart());
        });
        if (worst != m_underlines.end())
            iconOf(markOf(worst->severity))
                .paint(&painter,
                       {gutterPadding, cell.center().y() - (markSize / 2) + 1, markSize, markSize});
    }
}

bool Editor::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        applyTheme();
    // Leave these to the window's actions, which reach the Document's history.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    return QPlainTextEdit::event(event);
}

bool Editor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

bool Editor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int position = cursorForPosition(help->pos()).position();
    QStringList messages;
    for (const Underline& underline : std::as_const(m_underlines)) {
        if (underline.range.selectionStart() <= position &&
            position <= underline.range.selectionEnd())
            messages.append(underline.message);
    }
    QToolTip::showText(help->globalPos(), plainTip(messages.join('\n')), this);
    return true;
}

void Editor::keyPressEvent(QKeyEvent* event) {
    QTextCursor cursor = textCursor();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const QString before = cursor.block().text().left(cursor.positionInBlock());
        const qsizetype indent =
            std::ranges::find_if(before, [](QChar c) { return c != ' '; }) - before.begin();
        const bool opens = before.endsWith('[') || before.endsWith('{') || before.endsWith('(');
        insertPlainText('\n' + QString(indent + (opens ? indentWidth : 0), ' '));
        ensureCursorVisible();
    } else if (event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier &&
               !cursor.hasSelection()) {
        insertPlainText(QString(indentWidth - (cursor.positionInBlock() % indentWidth), ' '));
    } else if (event->key() == Qt::Key_Backtab) {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): an editor would keep the focus
        QWidget::focusNextPrevChild(false);
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void Editor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

} // namespace cairn::ui
