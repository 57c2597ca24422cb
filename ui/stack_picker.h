#pragma once

#include "core/workspace/state/workspace.h"

#include <QComboBox>

namespace cairn::ui {

/// Says what Build builds. It offers the stack, the recent stacks, and the ways to another.
class StackPicker : public QComboBox {
    Q_OBJECT

public:
    StackPicker(Workspace& workspace, const QList<QAction*>& actions);

    void showPopup() override;

    /// Newest first, and only those that still exist.
    static QStringList recentStacks();

private:
    void remember();
    void refresh();
    void choose();

    Workspace& m_workspace;
    const QList<QAction*> m_actions;
};

} // namespace cairn::ui
