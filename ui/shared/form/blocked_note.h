#pragma once

#include "core/model/option.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace cairn::ui {

/// Says why a flag cannot be toggled, with a button for the change that would allow it.
class BlockedNote : public QWidget {
    Q_OBJECT

public:
    BlockedNote();

    /// `other` is the opposite of the flag's value. The note is hidden if `other` is not blocked.
    void display(const Choice& other, bool isOn);

signals:
    void remedyWanted(const QString& key, const QString& value);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitButton();

    QLabel* m_reason;
    QPushButton* m_button;
    Remedy m_remedy;
};

} // namespace cairn::ui
