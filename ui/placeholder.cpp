#include "ui/placeholder.h"

#include "ui/look.h"

#include <QLabel>

namespace cairn::ui {

Placeholder::Placeholder(QWidget* content) : m_message(quietLabel()) {
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setMargin(16);
    m_message->setBackgroundRole(QPalette::Base);
    m_message->setAutoFillBackground(true);
    addWidget(content);
    addWidget(m_message);
}

void Placeholder::setMessage(const QString& message) {
    m_message->setText(message);
    setCurrentIndex(message.isEmpty() ? 0 : 1);
}

} // namespace cairn::ui
