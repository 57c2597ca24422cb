#pragma once

#include "core/workspace/state/builds.h"
#include "core/workspace/state/stack_settings.h"

#include <QWidget>

class QAction;
class QLabel;

namespace cairn::ui {

class OfferBar;
class Placeholder;

/// The selected node: which build it is, how it stands on the chosen host, and its choices for
/// this stack.
class NodePane : public QWidget {
    Q_OBJECT

public:
    NodePane(Workspace& workspace, Builds& builds, const StackSettings& settings,
             const QList<QAction*>& buttons, QAction* addToStack);

signals:
    void placeChosen(const cairn::Location& location);
    void toolchainWanted(const QString& toolchain);
    void upgradeWanted(const QString& software, const QString& version);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeUpgradeRow();
    const Node* selectedNode() const;
    void refresh();
    void showState();
    void offerWayIn();

    Workspace& m_workspace;
    Builds& m_builds;
    const StackSettings& m_settings;
    QAction* m_addToStack;
    QLabel* m_state;
    OfferBar* m_outside;
    QWidget* m_upgradeRow;
    Placeholder* m_placeholder = nullptr;
};

} // namespace cairn::ui
