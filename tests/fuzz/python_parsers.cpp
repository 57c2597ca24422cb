// Edits of Python's string literals, held to a reader of such literals that is written apart.
#include "core/base/python_string_edit.h"
#include "tests/fuzz/parsers.h"

#include <QRegularExpression>

namespace cairn::test {
namespace {

/// Gives nothing for an escape that is wrong, or that names a character.
std::optional<QString> unescapedLiteral(const QString& body) {
    static const QRegularExpression piece(
        R"((?s)\\([0-7]{1,3})|\\(?|x([[:xdigit:]]{2})|u(0[[:xdigit:]]{3}))|\\(.)|.)");
    static const QString letters = "\\'\"abfnrtv";
    static const QString meanings = "\\'\"\a\b\f\n\r\t\v";
    QString text;
    for (const auto& match : piece.globalMatch(body)) {
        const QString letter = match.captured(3);
        if (match.hasCaptured(1))
            text += QChar(match.captured(1).toUShort(nullptr, 8));
        else if (match.hasCaptured(2))
            text += QChar(match.captured(2).toUShort(nullptr, 16));
        else if (letter.isEmpty() || !("xuUN\n" + letters).contains(letter))
            text += match.captured();
        else if (letters.contains(letter))
            text += meanings[letters.indexOf(letter)];
        else if (letter != u"\n")
            return std::nullopt;
    }
    return text;
}

/// The text of literals that Python joins, if the source is nothing else.
std::optional<QString> textOfLiterals(QString source) {
    static const QRegularExpression literal(
        R"re((?s)\G(?:(?!^)(?:[ \t\n]|\\\n|#[^\n]*\n)*+)?([rRuU]?))re"
        R"re((?|('''|""")((?:[^\\]|\\.)*?)\2|(?!'''|""")(['"])((?:[^\\\n]|\\.)*?)\2))re");
    source.replace("\r\n", "\n");
    QString text;
    qsizetype end = 0;
    for (const auto& match : literal.globalMatch(source)) {
        const bool isRaw = match.captured(1).toLower() == u"r";
        const auto part = isRaw ? match.captured(3) : unescapedLiteral(match.captured(3));
        if (!part)
            return std::nullopt;
        text += *part;
        end = match.capturedEnd();
    }
    const bool isWhole = end > 0 && end == source.size();
    if (!isWhole || source.contains('\r') || source.contains(QChar::Null))
        return std::nullopt;
    return text;
}

/// The parts are the source of a string, and the text that it is to have.
QString anEditedStringHasTheWantedText(const QByteArray& input) {
    if (!input.isValidUtf8() || input.contains("\xEF\xBB\xBF"))
        return {};
    const QByteArrayList parts = partsOfInput(input, 2);
    const QByteArray& source = parts[0];
    const auto text = textOfLiterals(QString::fromUtf8(source));
    if (!text)
        return {};
    const QList<PythonString> strings{{{0, source.size()}, *text}};
    if (!editPythonStrings(source, strings, *text).isEmpty())
        return "It is edited to have the text that it has.";
    const QString wanted = QString::fromUtf8(parts[1]);
    const TextEdits edits = editPythonStrings(source, strings, wanted);
    if (!std::ranges::all_of(edits, [&](auto& edit) { return isWithin(edit.span, source); }))
        return "An edit is outside the string.";
    const QString after = QString::fromUtf8(applied(source, edits));
    return textOfLiterals(after) == wanted ? "" : "It becomes: " + after;
}

} // namespace

Parsers pythonParsers() {
    return {{"python_string", Parser::of(anEditedStringHasTheWantedText, 10'000)}};
}

} // namespace cairn::test
