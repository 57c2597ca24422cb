#pragma once

#include "ui/shared/pages.h"

class QAction;
class QLabel;
class QVBoxLayout;

namespace cairn::ui {

/// Shows its content or, when there is nothing to show, a line that says what to do next.
class Placeholder : public Pages {
public:
    explicit Placeholder(QWidget* content);

    /// An empty message brings the content back. The action becomes a button below the message.
    void setMessage(const QString& message, QAction* nextStep = nullptr);

private:
    QLabel* m_message;
    QVBoxLayout* m_lines;
    QAction* m_nextStep = nullptr;
    QWidget* m_button = nullptr;
};

} // namespace cairn::ui
