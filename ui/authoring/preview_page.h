#pragma once

#include "core/workspace/state/proposals.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QTableView;

namespace cairn::ui {

class DiffView;
class TableModel;

/// A proposal as a diff, with the problems that it would leave, until it is applied or discarded.
class PreviewPage : public QWidget {
    Q_OBJECT

public:
    PreviewPage(Workspace& workspace, Proposals& proposals);

    /// For the selected recipe, and with the choice of the whole stack if it is part of one.
    void changeToolchain(const QString& toolchain);
    void moveStack(const QString& toolchain);
    void propose(const Proposals::Request& request);

signals:
    void wanted();

private:
    void proposeChange();
    void refresh();
    void display(const Preview& preview);

    Workspace& m_workspace;
    Proposals& m_proposals;
    ToolchainChange m_change;
    QLabel* m_summary;
    QProgressBar* m_progress;
    QCheckBox* m_wholeStack;
    QPushButton* m_apply;
    DiffView* m_diff;
    TableModel* m_model;
    QTableView* m_problems;
};

} // namespace cairn::ui
