#pragma once

#include "core/workspace/state/proposals.h"
#include "core/workspace/state/ticked_hosts.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QProgressBar;
class QPushButton;

namespace cairn::ui {

class DiffView;
class TableModel;
class VersionTable;

/// The review of a change to several files: its diff, the nodes that change, the problems that it
/// would leave and the builds that it would cost, until it is applied or discarded.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    ReviewPage(Workspace& workspace, TickedHosts& hosts, Proposals& proposals);

    /// For the selected recipe, and with the choice of the whole stack if it is part of one.
    void changeToolchain(const QString& toolchain);
    void moveStack(const QString& toolchain);

    /// Throughout the graph that is shown. An empty version stands for the newest that works.
    void upgrade(const QString& software, const QString& version);

    void propose(const Proposals::Request& request);

private:
    struct UpgradeOf {
        RecipeFile target;
        VersionChoices versions;
    };
    /// A change whose versions the user can still choose.
    using Move = std::variant<ToolchainChange, UpgradeOf>;

    void startMove(Move move, bool offersWholeStack);
    void proposeMove();
    void chooseVersion(const QString& key, const QString& version);
    void takeNewest();
    void leaveOut(const QString& key, bool isLeftOut);
    void displayRefusal(const Problem& refusal);
    void refresh();
    void display(const Preview& preview);
    void countBuilds(const Preview& preview);

    Workspace& m_workspace;
    TickedHosts& m_hosts;
    Proposals& m_proposals;
    Move m_move;
    QLabel* m_summary;
    QLabel* m_builds;
    QProgressBar* m_progress;
    QCheckBox* m_wholeStack;
    QPushButton* m_apply;
    QPushButton* m_takeNewest;
    DiffView* m_diff;
    VersionTable* m_versions;
    TableModel* m_model;
    Background m_planning{this};
};

} // namespace cairn::ui
