#pragma once

#include "core/base/text_edit.h"

#include <QRegularExpression>

namespace cairn {

/// The text on either side of an offset, within its line. It is for text that may not parse.
class Caret {
public:
    class Match {
    public:
        Match(QRegularExpressionMatch match, qsizetype start)
            : m_match(std::move(match)), m_start(start) {}

        explicit operator bool() const { return m_match.hasMatch(); }
        QString text(int group = 1) const;
        Span span(int group = 1) const;

    private:
        QRegularExpressionMatch m_match;
        qsizetype m_start;
    };

    Caret(const QByteArray& bytes, qsizetype offset);

    qsizetype offset() const { return m_offset; }
    bool isInComment() const;

    /// Returns the whole text, with the caret's line emptied.
    QByteArray withoutLine() const;

    /// These search the caret's line. The match of before() ends at the caret, the match of after()
    /// starts at the caret, and the match of around() contains or touches the caret.
    Match before(const QString& pattern) const;
    Match after(const QString& pattern) const;
    Match around(const QString& pattern) const;

    /// Returns the span from the beginning of `start` to the end of the word at the caret.
    Span toEndOfWord(Span start) const { return {start.begin, after(R"([\w.+-]*)").span(0).end}; }

private:
    QByteArray m_bytes;
    qsizetype m_offset;
    qsizetype m_start;
    QString m_line; ///< One character for each byte.
};

} // namespace cairn
