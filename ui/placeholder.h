#pragma once

#include <QStackedWidget>

class QLabel;

namespace cairn::ui {

/// Shows its content or, when there is nothing to show, a line that says what to do next.
class Placeholder : public QStackedWidget {
public:
    explicit Placeholder(QWidget* content);

    /// An empty message brings the content back.
    void setMessage(const QString& message);

private:
    QLabel* m_message;
};

} // namespace cairn::ui
