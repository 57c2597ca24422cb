#pragma once

#include "core/model/option.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace cairn::ui {

/// Why a flag cannot be turned over, with a button for the change that would allow it.
class BlockedNote : public QWidget {
    Q_OBJECT

public:
    BlockedNote();

    /// `other` is the value that the flag lacks. With no obstacle to that, the note is hidden.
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
