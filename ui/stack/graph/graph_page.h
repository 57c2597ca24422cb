#pragma once

#include "ui/stack/graph/graph_view.h"

class QLabel;
class QStackedWidget;

namespace cairn::ui {

class GraphTree;
class GraphFilterBar;
class Placeholder;

/// The graph, drawn or as a tree, between the filter bar and a line that says what is shown.
/// It lays a graph out only while it is in view.
class GraphPage : public QWidget {
    Q_OBJECT

public:
    /// The actions come first in the menu of a node.
    GraphPage(Workspace& workspace, Builds& builds, const QList<QAction*>& nodeActions);

    QAction* why() const;

    /// Until the user asks for something else.
    void showComparison(const QString& title, const Comparison& comparison);

    bool isBusy() const { return m_picturing.isBusy() || m_view->isBusy() || m_exporting.isBusy(); }

signals:
    /// The selected recipe is to be shown as text.
    void editWanted();
    void impactWanted();

    /// The user has picked a node, which may have been selected already.
    void nodeChosen();
    void placeChosen(const cairn::Location& location);

    /// One of its actions has been used, perhaps from another page.
    void wanted();
    void failed(const cairn::Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeFoot();
    void connectFilter();
    void redraw();
    void display(const FilteredGraph& shown, const GraphFilter& filter);
    void showIfEmpty();
    QString summary() const;
    QSet<QString> markMatches();
    void selectNextMatch();
    void goToDeclaration(const QString& from, const QStringList& to);
    QString askerOf(const QString& id) const;
    void exportPicture();

    Workspace& m_workspace;
    GraphFilterBar* m_bar;
    GraphView* m_view;
    GraphTree* m_tree;
    QStackedWidget* m_forms;
    Placeholder* m_placeholder;
    QLabel* m_legend;
    bool m_isStale = false;
    FilteredGraph m_shown;
    GraphFilter m_filter; ///< The filter of the shown graph. The bar's filter may be newer.
    Background m_picturing{this};
    Background m_locating{this};
    Background m_exporting{this};
};

} // namespace cairn::ui
