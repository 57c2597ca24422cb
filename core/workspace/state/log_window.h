#pragma once

#include "core/workspace/state/chosen_host.h"

namespace cairn {

/// Holds an excerpt of a few hundred kilobytes from a log of any size. While the excerpt reaches
/// the end of the log, it follows new output.
class LogWindow : public QObject {
    Q_OBJECT

public:
    explicit LogWindow(ChosenHost& host) : m_host(host) {}

    const QString& path() const { return m_path; }
    const Excerpt& excerpt() const { return m_excerpt; }
    bool isBusy() const { return m_reading.isBusy(); }

    /// Opens the log at the line that starts at offset `mark`, or at the end if `mark` is -1.
    void open(const QString& path, qint64 mark = -1);
    void showAround(qint64 offset);

    /// Appends new output to the excerpt. Set `last` on the final call, so that it waits for a
    /// running read and is not skipped.
    void refresh(bool last);
    void findNext(const QString& text);

signals:
    /// `line` is the line to show, counted from 0 in the excerpt, or -1 for the end.
    void replaced(qsizetype line, bool marked);
    void grew(const QByteArray& bytes);
    void notFound();

private:
    void load(const std::function<Result<qint64>(Host&)>& where, bool marked);

    ChosenHost& m_host;
    QString m_path;
    Excerpt m_excerpt;
    qint64 m_mark = -1;
    Background m_reading{this};
};

} // namespace cairn
