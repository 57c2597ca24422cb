#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace cairn::ui {

/// One long piece of work in the status bar, with the button that ends it.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(const QString& stopText);

    /// No words hide it, and no total makes the bar wander.
    void report(const QString& words, int done, int total);

signals:
    void stopWanted();

private:
    QLabel* m_words;
    QProgressBar* m_bar;
};

} // namespace cairn::ui
