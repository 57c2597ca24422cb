#include "ui/shared/offer_bar.h"

#include "ui/shared/arrange.h"
#include "ui/shared/look.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace cairn::ui {

OfferBar::OfferBar(const QString& accessibleName) : m_text(plainLabel()) {
    tint(this);
    m_text->setAccessibleName(accessibleName);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(gap, smallGap, gap, smallGap);
    layout->addWidget(m_text, 1);
    hide();
}

void OfferBar::offer(const QString& text, const QList<Offer>& offers) {
    m_offers = offers;
    m_text->setText(text);
    QList<QPushButton*> buttons = findChildren<QPushButton*>();
    while (buttons.size() < offers.size()) {
        auto* button = new QPushButton;
        connect(button, &QPushButton::clicked, this,
                [this, place = buttons.size()] { m_offers.value(place).take(); });
        layout()->addWidget(buttons.emplace_back(button));
    }
    for (qsizetype i = 0; i < buttons.size(); ++i) {
        buttons[i]->setText(plainTitle(offers.value(i).title));
        buttons[i]->setVisible(i < offers.size());
    }
    show();
}

} // namespace cairn::ui
