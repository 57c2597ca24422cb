#pragma once

#include <QWidget>

class QAction;

namespace cairn::ui {

/// The strip at the left of the window, with a button for each mode and one more at its foot.
class ModeBar : public QWidget {
    Q_OBJECT

public:
    ModeBar(const QList<QAction*>& modes, QAction* last);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace cairn::ui
