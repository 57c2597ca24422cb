#pragma once

#include "core/workspace/queries/tools.h"
#include "core/workspace/state/remotes.h"

#include <QDialog>

class QLabel;

namespace cairn::ui {

/// The tools that Cairn sends to hosts that have none: adds, updates and removes them.
class ToolsDialog : public QDialog {
    Q_OBJECT

public:
    ToolsDialog(Remotes& remotes, QWidget* parent);

signals:
    void toolRemoved();

private:
    QWidget* makeSection(const ToolKind& kind);

    Remotes& m_remotes;
    QLabel* m_status;
};

} // namespace cairn::ui
