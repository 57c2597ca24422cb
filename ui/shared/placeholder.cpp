#include "ui/shared/placeholder.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace cairn::ui {

Placeholder::Placeholder(QWidget* content) : m_message(quietLabel()), m_lines(new QVBoxLayout) {
    m_message->setAlignment(Qt::AlignCenter);
    m_lines->setSpacing(largeGap);
    m_lines->addWidget(m_message);
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    page->setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(largeGap, gap, largeGap, gap);
    layout->addStretch();
    layout->addLayout(m_lines);
    layout->addStretch();
    addWidget(content);
    addWidget(page);
}

void Placeholder::setMessage(const QString& message, QAction* nextStep) {
    m_message->setText(message);
    setCurrentIndex(message.isEmpty() ? 0 : 1);
    if (std::exchange(m_nextStep, nextStep) == nextStep)
        return;
    if (m_button) {
        m_button->hide();
        m_button->deleteLater();
    }
    m_button = nextStep ? pushButton(nextStep) : nullptr;
    if (m_button)
        m_lines->addWidget(m_button, 0, Qt::AlignHCenter);
}

} // namespace cairn::ui
