#include "core/base/text_edit.h"

#include <algorithm>

namespace cairn {
namespace {

bool endsLine(char byte) {
    return byte == '\n' || byte == '\r';
}

} // namespace

QByteArray applied(const QByteArray& bytes, TextEdits edits) {
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return edit.span.begin; });
    QByteArray result;
    qsizetype copied = 0;
    for (const TextEdit& edit : edits) {
        result += Span{copied, std::max(copied, edit.span.begin)}.of(bytes) + edit.replacement;
        copied = edit.span.end;
    }
    return result + bytes.mid(copied);
}

TextEdits editsBetween(const QByteArray& before, const QByteArray& after) {
    if (before == after)
        return {};
    const Difference part = differenceBetween(before, after);
    return {{{part.start, part.start + part.removed}, after.mid(part.start, part.added)}};
}

QByteArray lineEnding(const QByteArray& bytes) {
    const Span first{lineAround(bytes, 0).end, nextLine(bytes, 0)};
    return first.size() > 0 ? first.of(bytes) : "\n";
}

qsizetype byteOrderMarkSize(const QByteArray& bytes) {
    return bytes.startsWith("\xEF\xBB\xBF") ? 3 : 0;
}

Span lineAround(const QByteArray& bytes, qsizetype offset) {
    const qsizetype first = byteOrderMarkSize(bytes);
    Span line{std::max(offset, first), std::max(offset, first)};
    while (line.begin > first && !endsLine(bytes[line.begin - 1]))
        --line.begin;
    while (line.end < bytes.size() && !endsLine(bytes[line.end]))
        ++line.end;
    return line;
}

qsizetype nextLine(const QByteArray& bytes, qsizetype offset) {
    const qsizetype end = lineAround(bytes, offset).end;
    return std::min(bytes.size(), end + (bytes.mid(end, 2) == "\r\n" ? 2 : 1));
}

TextEdit insertLineBelow(const QByteArray& bytes, qsizetype offset, const QByteArray& line) {
    return TextEdit::insert(lineAround(bytes, offset).end, lineEnding(bytes) + line);
}

qsizetype skipSpaceAndComments(const QByteArray& bytes, qsizetype offset) {
    while (offset < bytes.size()) {
        if (bytes[offset] == '#')
            offset = nextLine(bytes, offset);
        else if (QByteArrayView(" \t\r\n\f").contains(bytes[offset]))
            ++offset;
        else
            break;
    }
    return offset;
}

} // namespace cairn
