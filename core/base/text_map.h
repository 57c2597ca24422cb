#pragma once

#include "core/base/problem.h"

#include <QString>

namespace cairn {

/// Converts between byte offsets, editor positions, and lines and columns. Building a TextMap is
/// linear in the size of the file, and each conversion is linear in the length of one line.
///
/// An editor shows text(): UTF-16, with no byte order mark, and "\n" for every line end.
/// An index into that text is a *position*; an index into the bytes is an *offset*.
class TextMap {
public:
    explicit TextMap(QByteArray bytes = {});

    const QByteArray& bytes() const { return m_bytes; }
    const QString& text() const { return m_text; }

    qsizetype positionOf(qsizetype offset) const;
    qsizetype offsetOf(qsizetype position) const;

    /// Returns where a line starts. Lines count from 1, and a number past the end means the last
    /// line.
    qsizetype offsetOfLine(int line) const;

    Location locate(const QString& file, Span span) const;

private:
    struct Line {
        qsizetype offset;
        qsizetype position;
    };

    qsizetype lineIndex(qsizetype value, qsizetype Line::* measure) const;
    Line walk(qsizetype value, qsizetype Line::* measure) const;

    QByteArray m_bytes;
    QString m_text;
    QList<Line> m_lines;
};

} // namespace cairn
