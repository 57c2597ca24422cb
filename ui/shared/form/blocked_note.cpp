#include "ui/shared/form/blocked_note.h"

#include "ui/shared/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace cairn::ui {
namespace {

constexpr int indent = 20;
constexpr int buttonPadding = 20;

} // namespace

BlockedNote::BlockedNote() : m_reason(plainLabel()), m_button(new QPushButton) {
    m_reason->setMinimumWidth(1);
    m_button->setMinimumWidth(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(indent, 0, 0, 4);
    layout->setSpacing(4);
    layout->addWidget(m_reason);
    layout->addWidget(m_button, 0, Qt::AlignLeft);
    connect(m_button, &QPushButton::clicked, this,
            [this] { emit remedyWanted(m_remedy.key, m_remedy.value); });
}

void BlockedNote::display(const Choice& other, bool isOn) {
    m_remedy = other.remedy;
    setVisible(!other.blockedReason.isEmpty());
    m_reason->setText(isOn && !other.blockedReason.isEmpty()
                          ? tr("To turn it off: %1").arg(other.blockedReason)
                          : other.blockedReason);
    m_button->setVisible(!m_remedy.title.isEmpty());
    m_button->setAccessibleName(m_remedy.title);
    m_button->setToolTip(plainTip(m_remedy.title));
    fitButton();
}

void BlockedNote::fitButton() {
    m_button->setText(plainTitle(fontMetrics().elidedText(m_remedy.title, Qt::ElideRight,
                                                          width() - indent - buttonPadding)));
}

/// A rule hangs from the flag's box, and ties the note to it.
void BlockedNote::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(6, 0, 2, height() - 4, faded(0.3));
}

void BlockedNote::resizeEvent(QResizeEvent* /*event*/) {
    fitButton();
}

} // namespace cairn::ui
