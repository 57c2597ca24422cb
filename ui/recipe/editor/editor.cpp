#include "ui/recipe/editor/editor.h"

#include "core/base/lists.h"
#include "ui/recipe/editor/folding.h"
#include "ui/recipe/editor/gutter.h"
#include "ui/shared/look.h"
#include "ui/shared/syntax.h"

#include <QFontDatabase>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <ranges>

namespace cairn::ui {
namespace {

constexpr qsizetype mostMarkedMatches = 500;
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
    : m_source(source), m_syntaxName(syntax), m_gutter(new Gutter(this)) {
    setAccessibleName(tr("Text of %1").arg(source.file().title()));
    setFrameShape(QFrame::NoFrame);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    setPlainText(source.map().text());
    m_shown = shownText();

    connect(this, &QPlainTextEdit::textChanged, this, &Editor::sendToDocument);
    connect(&source, &Document::changed, this, &Editor::takeFromDocument);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        reveal(textCursor().block());
        decorate();
    });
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
            m_underlines.append({selecting(document(), begin, end), problem, message});
        };
        underline(problem.location, problem.message);
        for (const Note& note : problem.related)
            underline(note.location, note.message);
    }
    decorate();
}

Problems Editor::problemsOn(const QTextBlock& line) const {
    Problems problems;
    for (const Underline& underline : m_underlines) {
        if (line.contains(underline.range.selectionStart()) &&
            !problems.contains(underline.problem))
            problems.append(underline.problem);
    }
    return problems;
}

QStringList Editor::messagesAt(int position) const {
    const auto isThere = [&](const Underline& underline) {
        return underline.range.selectionStart() <= position &&
               position <= underline.range.selectionEnd();
    };
    return mapped(filtered(m_underlines, isThere), &Underline::message);
}

void Editor::setMatches(const QList<qsizetype>& starts, qsizetype length) {
    m_matches = mapped(starts.mid(0, mostMarkedMatches), [&](qsizetype start) {
        return selecting(document(), start, start + length);
    });
    decorate();
}

void Editor::moveTo(qsizetype position, qsizetype selected) {
    setTextCursor(selecting(document(), position, position + selected));
}

void Editor::goTo(const Location& location) {
    const TextMap& map = m_source.map();
    const bool onlyLine = location.span == Span() && location.line > 0;
    moveTo(map.positionOf(onlyLine ? map.offsetOfLine(location.line) : location.span.begin));
    centerCursor();
    setFocus();
}

void Editor::markLines(const Location& location) {
    m_markedLines.clear();
    if (location.file == m_source.file().id() && location.line > 0) {
        const qsizetype end = m_source.map().positionOf(location.span.end);
        QTextBlock line = document()->findBlockByNumber(location.line - 1);
        if (!hasFocus() && !findBy(linesInView(), &std::pair<QTextBlock, int>::first, line))
            verticalScrollBar()->setValue(line.firstLineNumber() - 2);
        for (; line.isValid() && (m_markedLines.isEmpty() || line.position() < end);
             line = line.next())
            m_markedLines.append(QTextCursor(line));
    }
    decorate();
}

Location Editor::cursorPlace() const {
    const TextMap& map = m_source.map();
    const qsizetype offset = map.offsetOf(textCursor().position());
    return map.locate(m_source.file().id(), {offset, offset});
}

void Editor::toggleFold(const QTextBlock& line) {
    if (isFolded(line))
        unfold(line);
    else
        fold(line);
    if (!textCursor().block().isVisible())
        moveTo(line.position() + line.length() - 1);
    viewport()->update();
    m_gutter->update();
}

QList<std::pair<QTextBlock, int>> Editor::linesInView() const {
    QList<std::pair<QTextBlock, int>> lines;
    QTextBlock line = firstVisibleBlock();
    for (double top = blockBoundingGeometry(line).top() + contentOffset().y();
         line.isValid() && top < height(); line = line.next()) {
        if (line.isVisible())
            lines.append({line, qRound(top)});
        top += blockBoundingRect(line).height();
    }
    return lines;
}

/// A stack that is edited in its table has an editor too, which may never be looked at.
void Editor::showEvent(QShowEvent* event) {
    if (!m_highlighter)
        m_highlighter = new Syntax(this, m_syntaxName);
    QPlainTextEdit::showEvent(event);
}

void Editor::applyTheme() {
    if (m_highlighter)
        m_highlighter->followPalette();
    decorate();
}

void Editor::decorate() {
    QTextEdit::ExtraSelection line{textCursor(), {}};
    line.cursor.clearSelection();
    line.format.setBackground(faded(0.05));
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> selections{line};
    line.format.setBackground(markerColour());
    for (const QTextCursor& marked : std::as_const(m_markedLines))
        selections.append({marked, line.format});
    QTextCharFormat found;
    found.setBackground(QColor(255, 200, 0, 90));
    for (const QTextCursor& match : std::as_const(m_matches))
        selections.append({match, found});
    for (const Underline& underline : std::as_const(m_underlines) | std::views::reverse) {
        QTextCharFormat format;
        format.setUnderlineStyle(underline.problem.severity == Severity::Hint
                                     ? QTextCharFormat::DotLine
                                     : QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colourOf(markOf(underline.problem.severity)));
        selections.append({underline.range, format});
    }
    setExtraSelections(selections);
    m_gutter->update();
}

void Editor::placeGutter() {
    const int width = m_gutter->sizeHint().width();
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width,
                          contentsRect().height());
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
        const QString before = m_shown;
        QPlainTextEdit::keyPressEvent(event);
        const bool inWord = document()->characterAt(textCursor().position() - 1).isLetterOrNumber();
        const bool writes = event->text().size() == 1 && event->text().front().isPrint();
        if (m_shown != before && (writes || (event->key() == Qt::Key_Backspace && inWord)))
            emit typed();
    }
}

void Editor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

} // namespace cairn::ui
