#pragma once

#include "core/workspace/state/chosen_host.h"

namespace cairn {

/// A few hundred kilobytes of a log of any size. While they reach its end, they follow it.
class LogWindow : public QObject {
    Q_OBJECT

public:
    explicit LogWindow(ChosenHost& host) : m_host(host) {}

    const QString& path() const { return m_path; }
    const Excerpt& excerpt() const { return m_excerpt; }
    bool isBusy() const { return m_reading.isBusy(); }

    /// At the line that starts at `mark`, or at the end if that is -1.
    void open(const QString& path, qint64 mark = -1);
    void showAround(qint64 offset);

    /// Takes in what has been written since. `last` says that nothing will ask again.
    void refresh(bool last);
    void findNext(const QString& text);

signals:
    /// `line` is the one to show, counted from 0 in the excerpt, or -1 for the end.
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
