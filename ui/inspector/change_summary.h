#pragma once

#include "core/graph/comparison.h"

#include <QLabel>

namespace cairn::ui {

/// What a change has done to the graph, in a few lines. The tool tip has all of it.
class ChangeSummary : public QLabel {
    Q_OBJECT

public:
    ChangeSummary();

    void display(const Comparison& change);
};

} // namespace cairn::ui
