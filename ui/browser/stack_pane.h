#pragma once

#include "core/workspace/state/workspace.h"

#include <QWidget>

class QLabel;
class QTableView;

namespace cairn::ui {

class Placeholder;
class TableModel;

/// The entries of the open stack file.
class StackPane : public QWidget {
    Q_OBJECT

public:
    /// The actions become buttons, beside Remove.
    StackPane(Workspace& workspace, const QList<QAction*>& actions);

    QAction* removeAction() const { return m_remove; }

signals:
    void placeChosen(const cairn::Location& location);

private:
    void dropStaleRow();
    void takeErrors();
    void refresh();
    int currentEntry() const;

    Workspace& m_workspace;
    TableModel* m_model;
    QTableView* m_table;
    Placeholder* m_placeholder;
    QLabel* m_title;
    QAction* m_remove;
    Problems m_errors; ///< Those in the stack file, from when it was last the subject.
};

} // namespace cairn::ui
