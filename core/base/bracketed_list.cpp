#include "core/base/bracketed_list.h"

#include <optional>

namespace cairn {
namespace {

std::optional<qsizetype> commaAfter(const QByteArray& bytes, Span item) {
    const qsizetype next = skipSpaceAndComments(bytes, item.end);
    return bytes.mid(next, 1) == "," ? std::optional(next) : std::nullopt;
}

QByteArray textBefore(const QByteArray& bytes, qsizetype offset) {
    return Span{lineAround(bytes, offset).begin, offset}.of(bytes);
}

bool startsLine(const QByteArray& bytes, qsizetype offset) {
    return textBefore(bytes, offset).trimmed().isEmpty();
}

qsizetype skipBlanks(const QByteArray& bytes, qsizetype offset) {
    while (offset < bytes.size() && (bytes[offset] == ' ' || bytes[offset] == '\t'))
        ++offset;
    return offset;
}

qsizetype endOfItem(const BracketedList& list, const QByteArray& bytes, qsizetype index) {
    qsizetype end = list.items[index].end;
    for (qsizetype next = skipSpaceAndComments(bytes, end);
         next < list.span.end - 1 && bytes[next] == ')'; next = skipSpaceAndComments(bytes, end))
        end = next + 1;
    return end;
}

/// The item with any parentheses around it.
Span wholeItem(const BracketedList& list, const QByteArray& bytes, qsizetype index) {
    const qsizetype separator =
        index == 0 ? list.span.begin
                   : skipSpaceAndComments(bytes, endOfItem(list, bytes, index - 1));
    const qsizetype first = skipSpaceAndComments(bytes, separator + 1);
    const qsizetype begin = list.items[index].begin;
    return {first < begin && bytes[first] == '(' ? first : begin, endOfItem(list, bytes, index)};
}

} // namespace

TextEdits BracketedList::append(const QByteArray& bytes, const QByteArray& item) const {
    const qsizetype closing = span.end - 1;
    if (items.isEmpty()) {
        if (startsLine(bytes, closing))
            return {insertLineBelow(bytes, span.begin, "    " + item + ',')};
        return {TextEdit::insert(closing, item)};
    }
    const Span last = wholeItem(*this, bytes, items.size() - 1);
    const auto comma = commaAfter(bytes, last);
    const qsizetype end = comma ? *comma + 1 : last.end;
    if (!startsLine(bytes, last.begin) || lineAround(bytes, end).end > closing)
        return {TextEdit::insert(last.end, ", " + item)};

    const QByteArray line = textBefore(bytes, last.begin) + item;
    if (comma)
        return {insertLineBelow(bytes, end, line + ',')};
    return {TextEdit::insert(last.end, ","), insertLineBelow(bytes, end, line)};
}

TextEdits BracketedList::insert(const QByteArray& bytes, qsizetype index,
                                const QByteArray& item) const {
    const qsizetype at = wholeItem(*this, bytes, index).begin;
    const QByteArray gap = startsLine(bytes, at) ? lineEnding(bytes) + textBefore(bytes, at) : " ";
    return {TextEdit::insert(at, item + ',' + gap)};
}

TextEdits BracketedList::remove(const QByteArray& bytes, qsizetype index) const {
    const Span item = wholeItem(*this, bytes, index);
    const auto comma = commaAfter(bytes, item);
    if (comma && *comma != skipBlanks(bytes, item.end))
        return {TextEdit::remove(item), TextEdit::remove({*comma, *comma + 1})};

    const qsizetype end = skipBlanks(bytes, comma ? *comma + 1 : item.end);
    if (startsLine(bytes, item.begin) && end == lineAround(bytes, end).end)
        return {TextEdit::remove({lineAround(bytes, item.begin).begin, nextLine(bytes, end)})};
    if (comma)
        return {TextEdit::remove({item.begin, end})};
    if (index > 0 && Span{items[index - 1].end, item.begin}.of(bytes).trimmed() == ",")
        return {TextEdit::remove({items[index - 1].end, item.end})};
    return {TextEdit::remove(item)};
}

} // namespace cairn
