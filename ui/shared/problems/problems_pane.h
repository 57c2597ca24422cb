#pragma once

#include "ui/shared/problems/problem_list.h"

#include <QWidget>

class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// Problems in their groups. Each has buttons that fix it, or one that leads to its place.
class ProblemsPane : public QWidget {
    Q_OBJECT

public:
    enum class Content { Everything, Obstacles };

    ProblemsPane(const ProblemList& list, const TickedHosts& hosts, Content content);

signals:
    void placeChosen(const cairn::Location& location);
    void fixChosen(const cairn::ui::ListedProblem& listed, const cairn::Fix& fix);
    void settingsWanted(const QString& host);
    void logWanted(const QString& host, const QString& job);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Line {
        Location place;
        qsizetype problem = -1; ///< Its place in m_problems, unless it is a heading or a note.
    };

    void refresh();
    QString headingOf(const ListedProblem& listed) const;
    void finishRowsInView();
    QList<QAction*> actionsFor(const ListedProblem& listed, QObject* owner);
    QWidget* buttonsFor(const ListedProblem& listed);

    const ProblemList& m_list;
    const TickedHosts& m_hosts;
    const Content m_content;
    QList<ListedProblem> m_problems;
    QList<Line> m_lines; ///< One for each row.
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
};

} // namespace cairn::ui
