#pragma once

#include "core/workspace/state/bisection.h"
#include "ui/shared/git_actions.h"

#include <QWidget>

class QLabel;
class QTableView;
class QToolButton;

namespace cairn::ui {

class OfferBar;
class Placeholder;
class TableModel;

/// What the last fetch means for the stack, until it is taken in or dismissed.
class FetchPage : public QWidget {
    Q_OBJECT

public:
    explicit FetchPage(GitActions& git);

signals:
    void graphWanted(const cairn::Comparison& comparison);

private:
    void refresh();
    void offerSearch();

    GitActions& m_git;
    Bisection m_bisection;
    QHash<QString, QString>
        m_nodes; ///< The node to search for, by a row's text. Empty for an error.
    QLabel* m_summary;
    QToolButton* m_graph;
    TableModel* m_model;
    QTableView* m_table;
    OfferBar* m_offer;
    Placeholder* m_placeholder;
};

} // namespace cairn::ui
