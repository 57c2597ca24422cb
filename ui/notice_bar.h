#pragma once

#include "core/base/problem.h"

#include <QFrame>

class QLabel;

namespace cairn::ui {

/// Says why something that the user asked for did not happen, without taking the focus.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    NoticeBar();
    void report(const Problem& problem);

private:
    QLabel* m_text;
};

} // namespace cairn::ui
