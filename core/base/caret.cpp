#include "core/base/caret.h"

namespace cairn {
namespace {

/// Patterns are tried at every position, so a long line is cut to this many bytes on each side of
/// the caret.
constexpr qsizetype reach = 400;

} // namespace

QString Caret::Match::text(int group) const {
    return QString::fromUtf8(m_match.capturedView(group).toLatin1());
}

Span Caret::Match::span(int group) const {
    return {m_start + m_match.capturedStart(group), m_start + m_match.capturedEnd(group)};
}

Caret::Caret(const QByteArray& bytes, qsizetype offset) : m_bytes(bytes) {
    const Span line = lineAround(bytes, std::min(offset, bytes.size()));
    m_start = std::min(line.end, std::max({line.begin, offset - reach, byteOrderMarkSize(bytes)}));
    m_offset = std::clamp(offset, m_start, line.end);
    m_line = QString::fromLatin1(Span{m_start, std::min(line.end, m_offset + reach)}.of(bytes));
}

QByteArray Caret::withoutLine() const {
    return applied(m_bytes, {TextEdit::remove(lineAround(m_bytes, m_offset))});
}

bool Caret::isInComment() const {
    return static_cast<bool>(before(R"(^(?:[^'"#]|'[^']*'|"[^"]*")*+#.*)"));
}

Caret::Match Caret::before(const QString& pattern) const {
    return {QRegularExpression("(?:" + pattern + ")$").match(m_line.first(m_offset - m_start)),
            m_start};
}

Caret::Match Caret::after(const QString& pattern) const {
    return {QRegularExpression("^(?:" + pattern + ')').match(m_line.sliced(m_offset - m_start)),
            m_offset};
}

Caret::Match Caret::around(const QString& pattern) const {
    const qsizetype at = m_offset - m_start;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(m_line)) {
        if (match.capturedStart() <= at && at <= match.capturedEnd())
            return {match, m_start};
    }
    return {{}, m_start};
}

} // namespace cairn
