#include "core/workspace/state/log_window.h"

namespace cairn {
namespace {

constexpr qint64 windowBytes = 256 << 10;

} // namespace

void LogWindow::open(const QString& path, qint64 mark) {
    m_path = path;
    m_excerpt = {};
    m_reading.cancel();
    emit replaced(-1, false);
    load([mark](Host&) { return mark; }, mark >= 0);
}

void LogWindow::showAround(qint64 offset) {
    load([offset](Host&) { return offset; }, false);
}

void LogWindow::findNext(const QString& text) {
    // The mark is at the start of a line, so the search goes on from that line's end.
    const bool inView = m_mark >= m_excerpt.offset && m_mark < m_excerpt.end();
    const qint64 start =
        inView ? m_excerpt.offset + nextLine(m_excerpt.bytes, m_mark - m_excerpt.offset) : 0;
    load([=, path = m_path](Host& host) { return findInLog(host, path, text, start); }, true);
}

void LogWindow::load(const std::function<Result<qint64>(Host&)>& where, bool marked) {
    if (m_path.isEmpty() || !m_host.host())
        return;
    m_reading.run([=, this, host = m_host.host(), path = m_path](const Background::Turn& turn) {
        const Result<qint64> offset = where(*host);
        const auto excerpt = offset.and_then([&](qint64 at) {
            return readLog(*host, path,
                           at < 0 ? -windowBytes : std::max<qint64>(0, at - (windowBytes / 2)),
                           windowBytes);
        });
        turn.publish([=, this] {
            if (!excerpt)
                return m_host.report(excerpt.error());
            if (marked && *offset < 0)
                return emit notFound();
            m_excerpt = *excerpt;
            m_mark = marked ? *offset : -1;
            emit replaced(
                *offset < 0 ? -1 : m_excerpt.bytes.left(*offset - m_excerpt.offset).count('\n'),
                marked);
        });
    });
}

void LogWindow::refresh(bool last) {
    if (last && isBusy()) {
        connect(
            &m_reading, &Background::finished, this, [this] { refresh(true); },
            Qt::SingleShotConnection);
        return;
    }
    if (isBusy() || m_path.isEmpty() || !m_host.host() || m_excerpt.end() < m_excerpt.fileSize)
        return;
    m_reading.run([this, host = m_host.host(), path = m_path,
                   end = m_excerpt.end()](const Background::Turn& turn) {
        turn.publish([this, more = readLog(*host, path, end, windowBytes)] {
            if (!more)
                return m_host.report(more.error());
            if (more->end() < more->fileSize || m_excerpt.bytes.size() > 4 * windowBytes)
                return showAround(-1);
            m_excerpt.bytes += more->bytes;
            m_excerpt.fileSize = more->fileSize;
            emit grew(more->bytes);
        });
    });
}

} // namespace cairn
