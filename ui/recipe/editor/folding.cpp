#include "ui/recipe/editor/folding.h"

#include <QTextDocument>

namespace cairn::ui {
namespace {

constexpr qsizetype blank = std::numeric_limits<qsizetype>::max();

qsizetype indentOf(const QTextBlock& line) {
    const QString text = line.text();
    const auto start = std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); });
    return start == text.end() ? blank : start - text.begin();
}

QTextBlock nextFilled(QTextBlock line) {
    do
        line = line.next();
    while (line.isValid() && indentOf(line) == blank);
    return line;
}

void setVisibleAfter(const QTextBlock& line, const QTextBlock& last, bool visible) {
    for (QTextBlock hidden = line; hidden != last;) {
        hidden = hidden.next();
        hidden.setVisible(visible);
    }
    // A block knows its document only as a constant, and a cursor knows it as it is.
    QTextCursor(line).document()->markContentsDirty(
        line.position(), last.position() + last.length() - line.position());
}

} // namespace

bool canFold(const QTextBlock& line) {
    const qsizetype indent = indentOf(line);
    const QTextBlock next = indent == blank ? QTextBlock() : nextFilled(line);
    return next.isValid() && indentOf(next) > indent;
}

bool isFolded(const QTextBlock& line) {
    return line.next().isValid() && !line.next().isVisible();
}

void fold(const QTextBlock& line) {
    const qsizetype indent = indentOf(line);
    QTextBlock last = line;
    for (QTextBlock next = nextFilled(line); next.isValid() && indentOf(next) > indent;
         next = nextFilled(next))
        last = next;
    setVisibleAfter(line, last, false);
}

void unfold(const QTextBlock& line) {
    QTextBlock last = line;
    while (isFolded(last))
        last = last.next();
    setVisibleAfter(line, last, true);
}

QTextBlock foldAround(const QTextBlock& line) {
    if (canFold(line))
        return line;
    const qsizetype indent = indentOf(line);
    QTextBlock above = line.previous();
    while (above.isValid() && (indentOf(above) >= indent || !canFold(above)))
        above = above.previous();
    return above;
}

void reveal(QTextBlock line) {
    if (line.isVisible())
        return;
    while (!line.isVisible() && line.previous().isValid())
        line = line.previous();
    unfold(line);
}

} // namespace cairn::ui
