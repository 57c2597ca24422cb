#pragma once

#include "core/base/problem.h"

#include <QFrame>

class QLabel;

namespace cairn::ui {

/// Says why something that the user asked for did not happen, without taking the focus. It
/// floats over the foot of its parent, so that nothing moves when it appears.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    explicit NoticeBar(QWidget* parent);
    void report(const Problem& problem);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void moveToFoot();

    QLabel* m_text;
};

} // namespace cairn::ui
