#pragma once

#include "core/workspace/state/changes.h"
#include "core/workspace/state/remotes.h"
#include "core/workspace/state/site_copies.h"

class QAction;

namespace cairn::ui {

/// What several panes and the menu offer to do with git, each enabled only when it can.
class GitActions : public QObject {
    Q_OBJECT

public:
    GitActions(Workspace& workspace, const QString& askpass, QObject* parent);

    Remotes* const remotes;
    Changes* const changes;
    SiteCopies* const copies;
    QAction* const fetch;
    QAction* const fastForward;
    QAction* const startHistory;
    QAction* const cancel;

    /// One for each upstream repository, which shows until a repository has its recipes.
    const QList<QAction*>& presets() const { return m_presets; }

private:
    void refresh();

    Repositories& m_repositories;
    QList<QAction*> m_presets;
};

} // namespace cairn::ui
