#pragma once

#include "core/workspace/state/builds.h"

#include <QWidget>

class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// Every problem of the subject and its plan, with a button for each fix.
class ProblemsPane : public QWidget {
    Q_OBJECT

public:
    ProblemsPane(Workspace& workspace, Builds& builds);

signals:
    void countChanged(qsizetype count);
    void placeChosen(const cairn::Location& location);
    void fixChosen(const cairn::Problem& problem, const cairn::Fix& fix);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void showRows();
    QWidget* fixButtons(const Problem& problem);

    Builds& m_builds;
    Problems m_problems;
    QList<Location> m_places; ///< One for each row.
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
};

} // namespace cairn::ui
