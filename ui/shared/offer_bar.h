#pragma once

#include <QFrame>

#include <functional>

class QLabel;

namespace cairn::ui {

/// A sentence, with a button for each thing that can be done about it. Hidden until it has one.
class OfferBar : public QFrame {
    Q_OBJECT

public:
    struct Offer {
        QString title;
        std::function<void()> take;
    };

    explicit OfferBar(const QString& accessibleName);

    void offer(const QString& text, const QList<Offer>& offers);

private:
    QLabel* m_text;
    QList<Offer> m_offers;
};

} // namespace cairn::ui
