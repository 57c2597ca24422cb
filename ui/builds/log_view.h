#pragma once

#include "core/workspace/state/log_window.h"

#include <QStringDecoder>
#include <QWidget>

class QPlainTextEdit;
class QScrollBar;

namespace cairn::ui {

/// A log of any size. It holds only a part; scrolling past that part's edge loads the next, and a
/// second scroll bar reaches the whole file.
class LogView : public QWidget {
    Q_OBJECT

public:
    explicit LogView(ChosenHost& host);

    LogWindow& log() { return m_log; }

private:
    void replace(qsizetype line, bool marked);
    void append(const QByteArray& bytes);
    void pageAtEdge();

    LogWindow m_log;
    QPlainTextEdit* m_text;
    QScrollBar* m_whole;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
    bool m_atEnd = true;
};

} // namespace cairn::ui
