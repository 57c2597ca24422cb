#pragma once

#include "core/graph/comparison.h"

#include <QLabel>

namespace cairn::ui {

/// What a change has done to the graph, with the largest changes first.
class ChangeSummary : public QLabel {
    Q_OBJECT

public:
    ChangeSummary();

    void display(const Comparison& change);
};

} // namespace cairn::ui
