#include "core/base/text_map.h"

#include <QStringDecoder>

#include <algorithm>

namespace cairn {
namespace {

/// How many bytes gave this UTF-16 unit. Qt decodes each invalid byte as one U+FFFD.
qsizetype encodedSize(QChar unit, QByteArrayView bytes) {
    if (unit == QChar::ReplacementCharacter)
        return bytes.startsWith("\xEF\xBF\xBD") ? 3 : 1;
    if (unit.isSurrogate())
        return 2;
    if (unit.unicode() < 0x80)
        return 1;
    return unit.unicode() < 0x800 ? 2 : 3;
}

} // namespace

TextMap::TextMap(QByteArray bytes) : m_bytes(std::move(bytes)) {
    using enum QStringDecoder::Flag;
    QStringDecoder decode(QStringDecoder::Utf8, Stateless | ConvertInitialBom);
    for (Span line = lineAround(m_bytes, 0);;
         line = lineAround(m_bytes, nextLine(m_bytes, line.end))) {
        m_lines.append({line.begin, m_text.size()});
        m_text += QString(decode(line.of(m_bytes)));
        if (line.end == m_bytes.size())
            break;
        m_text += '\n';
    }
}

qsizetype TextMap::lineIndex(qsizetype value, qsizetype Line::* measure) const {
    const auto after = std::ranges::upper_bound(m_lines, value, {}, measure);
    return std::max<qsizetype>(0, after - m_lines.begin() - 1);
}

TextMap::Line TextMap::walk(qsizetype value, qsizetype Line::* measure) const {
    const qsizetype index = lineIndex(value, measure);
    Line at = m_lines[index];
    // A file in flow style may be one long line, and then nearly always has a byte for each unit.
    const bool last = index + 1 == m_lines.size();
    const Line next = last ? Line{m_bytes.size() + 1, m_text.size() + 1} : m_lines[index + 1];
    const qsizetype units = next.position - 1 - at.position;
    const bool crlf = !last && QByteArrayView(m_bytes).first(next.offset).endsWith("\r\n");
    if (next.offset - (crlf ? 2 : 1) - at.offset == units) {
        const qsizetype steps = std::clamp<qsizetype>(value - at.*measure, 0, units);
        return {at.offset + steps, at.position + steps};
    }
    while (at.*measure < value && at.position < m_text.size() && m_text[at.position] != '\n')
        at.offset += encodedSize(m_text[at.position++], QByteArrayView(m_bytes).mid(at.offset));
    return at;
}

qsizetype TextMap::positionOf(qsizetype offset) const {
    return walk(offset, &Line::offset).position;
}

qsizetype TextMap::offsetOf(qsizetype position) const {
    return walk(position, &Line::position).offset;
}

qsizetype TextMap::offsetOfLine(int line) const {
    return m_lines[std::clamp<qsizetype>(line, 1, m_lines.size()) - 1].offset;
}

Location TextMap::locate(const QString& file, Span span) const {
    const qsizetype index = lineIndex(span.begin, &Line::offset);
    const qsizetype column = positionOf(span.begin) - m_lines[index].position;
    return {file, span, static_cast<int>(index + 1), static_cast<int>(column + 1)};
}

} // namespace cairn
