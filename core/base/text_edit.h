#pragma once

#include <QByteArray>
#include <QList>

#include <algorithm>

namespace cairn {

/// A range of bytes in one revision of a file.
struct Span {
    qsizetype begin = 0;
    qsizetype end = 0;

    qsizetype size() const { return end - begin; }
    QByteArray of(const QByteArray& bytes) const { return bytes.mid(begin, size()); }
    bool operator==(const Span&) const = default;
};

/// The only way in which Cairn changes a user's file.
struct TextEdit {
    Span span;
    QByteArray replacement;

    static TextEdit insert(qsizetype at, const QByteArray& text) { return {{at, at}, text}; }
    static TextEdit remove(Span span) { return {span, {}}; }
    bool operator==(const TextEdit&) const = default;
};

/// Edits whose spans all refer to the same revision, and do not overlap.
using TextEdits = QList<TextEdit>;

/// Applies the edits. Insertions at the same offset keep their order in the list.
QByteArray applied(const QByteArray& bytes, TextEdits edits);

/// The range in which two texts differ. Before and after this range, the texts are equal.
struct Difference {
    qsizetype start;
    qsizetype removed;
    qsizetype added;
};

template <typename Text>
Difference differenceBetween(const Text& before, const Text& after) {
    const qsizetype start = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto end =
        std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start);
    const qsizetype same = end.first - before.rbegin();
    return {start, before.size() - start - same, after.size() - start - same};
}

/// Returns the one edit that turns a text into another, or none if the two are equal.
TextEdits editsBetween(const QByteArray& before, const QByteArray& after);

/// The line end that the file uses first, or "\n" if it has none.
QByteArray lineEnding(const QByteArray& bytes);

/// The length of the byte order mark, or 0.
qsizetype byteOrderMarkSize(const QByteArray& bytes);

/// The line that holds `offset`, without its line end.
Span lineAround(const QByteArray& bytes, qsizetype offset);

/// The offset just after the line end of the line that holds `offset`.
qsizetype nextLine(const QByteArray& bytes, qsizetype offset);

/// Adds a line below the one that holds `offset`.
TextEdit insertLineBelow(const QByteArray& bytes, qsizetype offset, const QByteArray& line);

/// The next byte at or after `offset` that is neither white space nor in a `#` comment.
qsizetype skipSpaceAndComments(const QByteArray& bytes, qsizetype offset);

} // namespace cairn
