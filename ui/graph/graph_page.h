#pragma once

#include "ui/graph/graph_view.h"

class QLabel;
class QStackedWidget;

namespace cairn::ui {

class GraphTree;
class LensBar;
class Placeholder;

/// The graph, drawn or as a tree, between the controls of its lens and a line that says what it
/// shows.
class GraphPage : public QWidget {
    Q_OBJECT

public:
    GraphPage(Workspace& workspace, Builds& builds);

signals:
    /// The selected recipe is to be shown as text.
    void editWanted();

    /// One of its actions has been used, perhaps from another page.
    void wanted();
    void failed(const cairn::Problem& problem);

private:
    QLayout* makeFoot();
    void connectLens();
    void redraw();
    QString summary() const;
    QSet<QString> markMatches();
    void selectNextMatch();
    void exportPicture();

    Workspace& m_workspace;
    LensBar* m_bar;
    GraphView* m_view;
    GraphTree* m_tree;
    QStackedWidget* m_forms;
    Placeholder* m_placeholder;
    QLabel* m_legend;
    Picture m_picture;
    Background m_exporting;
};

} // namespace cairn::ui
