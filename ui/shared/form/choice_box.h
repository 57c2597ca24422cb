#pragma once

#include "core/model/option.h"

#include <QComboBox>

namespace cairn::ui {

/// A list of an option's choices, in which one that cannot be had is greyed above its reason. For
/// one value, other text can be typed. For several, each has a tick. Each shows its price.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    explicit ChoiceBox(Option::Kind kind);

    void display(const Option& option);

    /// This does not disturb an open list, or text that is being typed.
    void showPrices(const QList<Choice>& priced);
    void showPopup() override;

signals:
    /// For the option itself, or for the one that a choice's remedy changes.
    void changeWanted(const QString& key, const QString& value);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QStringList values() const { return m_option.value.split(',', Qt::SkipEmptyParts); }
    void fill();
    void pick(const Choice& choice);
    void commitText();

    Option m_option;
};

} // namespace cairn::ui
