#pragma once

#include "core/workspace/state/workspace.h"

#include <QTableView>

class QStandardItemModel;

namespace cairn::ui {

/// The recipes of one piece of software: its versions from the top, by the generations of their
/// toolchains from the left. A click on a recipe selects it.
class VersionGrid : public QTableView {
    Q_OBJECT

public:
    struct Cell {
        Recipe recipe;
        QString generation;
        QString repository;
        QString shadowedBy; ///< The repository whose recipe is used in its place, if any.
    };

    explicit VersionGrid(Workspace& workspace);

    void display(const QList<Cell>& cells, const QSet<QString>& installed);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showSelection();

    Workspace& m_workspace;
    QStandardItemModel* m_model;
};

} // namespace cairn::ui
