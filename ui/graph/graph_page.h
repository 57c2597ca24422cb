#pragma once

#include "ui/graph/graph_view.h"

namespace cairn::ui {

/// The graph, with its size, its legend and its zoom buttons below it.
class GraphPage : public QWidget {
    Q_OBJECT

public:
    GraphPage(Workspace& workspace, Builds& builds);

    GraphView* view() const { return m_view; }

private:
    GraphView* m_view;
};

} // namespace cairn::ui
