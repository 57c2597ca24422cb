#pragma once

#include "ui/shared/git_actions.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace cairn::ui {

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

    GitActions& m_git;
    QLabel* m_summary;
    QToolButton* m_graph;
    TableModel* m_model;
    Placeholder* m_placeholder;
};

} // namespace cairn::ui
