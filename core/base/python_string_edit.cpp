#include "core/base/python_string_edit.h"

#include "core/base/python_text.h"

#include <QRegularExpression>

namespace cairn {
namespace {

/// Python counts a string in these, where QString counts UTF-16 units.
using CodePoints = QList<char32_t>;

CodePoints codePointsOf(const QString& text) {
    const std::u32string points = text.toStdU32String();
    return {points.begin(), points.end()};
}

QString textOfPoints(const CodePoints& points) {
    return QString::fromUcs4(points.constData(), points.size());
}

struct StringLiteral {
    Span span;
    QByteArray quote;
    bool isRaw = false;
    QList<Span> characters; ///< Where each character of `text` is written.
    CodePoints text;

    qsizetype size() const { return text.size(); }
    qsizetype closing() const { return span.end - quote.size(); }
};

/// The length of the source of one character: an escape, a line end, or a UTF-8 sequence.
qsizetype characterSize(const QByteArray& bytes, qsizetype at, bool isRaw) {
    static const QRegularExpression escape(
        R"(^\\(?:x..|u.{4}|U.{8}|N\{.*?\}|[0-7]{1,3}|[\\'"abfnrtv]))");
    constexpr qsizetype longestEscape = 100;
    if (bytes[at] == '\\' && !isRaw) {
        const auto match = escape.match(QString::fromLatin1(bytes.mid(at, longestEscape)));
        return std::max<qsizetype>(1, match.capturedLength());
    }
    if (bytes.mid(at, 2) == "\r\n")
        return 2;
    qsizetype end = at + 1;
    while (end < bytes.size() && (bytes[end] & 0xC0) == 0x80)
        ++end;
    return end - at;
}

/// Reads the literal that starts at `begin`, all but its text.
StringLiteral literalAt(const QByteArray& bytes, qsizetype begin, qsizetype limit) {
    qsizetype at = begin;
    while (at + 1 < limit && bytes[at] != '"' && bytes[at] != '\'')
        ++at;
    const QByteArray triple(3, bytes[at]);
    StringLiteral literal{.quote = bytes.mid(at, 3) == triple ? triple : triple.left(1),
                          .isRaw = Span{begin, at}.of(bytes).toLower().contains('r')};
    at += literal.quote.size();
    bool isEscaped = false; // In a raw literal, a backslash stays and still escapes a quote.
    while (at < limit && (isEscaped || bytes.mid(at, literal.quote.size()) != literal.quote)) {
        if (!literal.isRaw && bytes[at] == '\\' && lineAround(bytes, at).end == at + 1) {
            at = nextLine(bytes, at);
            continue;
        }
        isEscaped = literal.isRaw && !isEscaped && bytes[at] == '\\';
        at = literal.characters.emplace_back(at, at + characterSize(bytes, at, literal.isRaw)).end;
    }
    literal.span = {begin, at + literal.quote.size()};
    return literal;
}

QList<StringLiteral> literalsOf(const QByteArray& bytes, const PythonString& string) {
    const CodePoints text = codePointsOf(string.text);
    QList<StringLiteral> literals;
    qsizetype taken = 0;
    for (qsizetype at = string.span.begin; at < string.span.end;) {
        StringLiteral& literal = literals.emplace_back(literalAt(bytes, at, string.span.end));
        literal.text = text.mid(taken, literal.characters.size());
        taken += literal.text.size();
        at = skipSpaceAndComments(bytes, literal.span.end);
        while (bytes.mid(at, 1) == "\\")
            at = skipSpaceAndComments(bytes, at + 1);
    }
    return literals;
}

/// The text as it is written between these quotes. Triple quotes hold real line ends.
QByteArray escapedFor(const QByteArray& quote, const QString& text, const QByteArray& newline) {
    QByteArrayList lines;
    for (const QString& line : text.split('\n'))
        lines.append(pythonText(line, quote.left(1)).sliced(1).chopped(1));
    return lines.join(quote.size() == 3 ? newline : QByteArray("\\n"));
}

TextEdit rewriteRaw(const QByteArray& bytes, const StringLiteral& literal, const QString& text) {
    const QByteArray plain = text.toUtf8();
    const auto needsEscape = [&](char byte) {
        const bool isLineEnd = byte == '\n' && literal.quote.size() == 3;
        return byte == literal.quote[0] || (static_cast<unsigned char>(byte) < ' ' && !isLineEnd);
    };
    if (plain.endsWith('\\') || std::ranges::any_of(plain, needsEscape)) {
        // Without its prefix, it could make triple quotes with an empty literal before it.
        const bool touches = bytes.first(literal.span.begin).endsWith(literal.quote[0]);
        return {literal.span, QByteArray(touches ? " " : "") + literal.quote +
                                  escapedFor(literal.quote, text, lineEnding(bytes)) +
                                  literal.quote};
    }
    const qsizetype begin = literal.size() > 0 ? literal.characters[0].begin : literal.closing();
    return {{begin, literal.closing()}, QByteArray(plain).replace('\n', lineEnding(bytes))};
}

TextEdit rewriteLiteral(const QByteArray& bytes, const StringLiteral& literal,
                        const CodePoints& text) {
    if (literal.isRaw)
        return rewriteRaw(bytes, literal, textOfPoints(text));
    auto [start, removed, added] = differenceBetween(literal.text, text);
    // A backslash or a quote just before the change could combine with what now follows it.
    const auto isHazard = [&](Span character) {
        return bytes[character.begin] == '\\' || bytes[character.begin] == literal.quote[0];
    };
    for (; start > 0 && isHazard(literal.characters[start - 1]); ++removed, ++added)
        --start;
    const qsizetype begin =
        start < literal.size() ? literal.characters[start].begin : literal.closing();
    const qsizetype end = removed > 0 ? literal.characters[start + removed - 1].end : begin;
    return {{begin, end},
            escapedFor(literal.quote, textOfPoints(text.mid(start, added)), lineEnding(bytes))};
}

} // namespace

/// The new characters go into the first literal that the change touches. The other literals only
/// lose characters.
TextEdits editPythonStrings(const QByteArray& bytes, const QList<PythonString>& strings,
                            const QString& wanted) {
    QList<StringLiteral> literals;
    for (const PythonString& string : strings)
        literals += literalsOf(bytes, string);
    CodePoints before;
    for (const StringLiteral& literal : std::as_const(literals))
        before += literal.text;
    const CodePoints after = codePointsOf(wanted);
    const Difference change = differenceBetween(before, after);

    TextEdits edits;
    CodePoints added = after.mid(change.start, change.added);
    qsizetype start = change.start; // From the start of the literal at hand.
    for (const StringLiteral& literal : std::as_const(literals)) {
        const qsizetype from = std::clamp<qsizetype>(start, 0, literal.size());
        const qsizetype to = std::clamp<qsizetype>(start + change.removed, 0, literal.size());
        const bool isTouched = change.removed > 0 ? from < to : start <= literal.size();
        start -= literal.size();
        if (!isTouched || (from == to && added.isEmpty()))
            continue;
        const CodePoints text =
            literal.text.mid(0, from) + std::exchange(added, {}) + literal.text.mid(to);
        edits.append(rewriteLiteral(bytes, literal, text));
        // An empty literal and the quote of the next literal would be read as triple quotes.
        if (text.isEmpty() && bytes.mid(literal.span.end, 1) == literal.quote)
            edits.append(TextEdit::insert(literal.span.end, " "));
    }
    return edits;
}

} // namespace cairn
