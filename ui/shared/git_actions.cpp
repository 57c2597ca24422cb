#include "ui/shared/git_actions.h"

#include "ui/shared/look.h"

#include <QAction>
#include <QGuiApplication>

namespace cairn::ui {

GitActions::GitActions(Workspace& workspace, const QString& askpass, QObject* parent)
    : QObject(parent),
      remotes(new Remotes(workspace, askpass, this)),
      changes(new Changes(workspace, this)),
      copies(new SiteCopies(workspace, this)),
      fetch(new QAction(icon("view-refresh"), tr("&Fetch"), this)),
      fastForward(new QAction(tr("Fast-for&ward"), this)),
      startHistory(new QAction(tr("Put the Site's Own in &Git"), this)),
      cancel(new QAction(tr("&Cancel the Transfer"), this)),
      m_repositories(workspace.repositories()) {
    fetch->setObjectName("fetch");
    fetch->setShortcut(tr("Ctrl+Shift+U"));
    fetch->setToolTip(tr("Bring new commits, and see what they mean before taking them in"));
    fastForward->setObjectName("fastForward");
    startHistory->setObjectName("startHistory");
    connect(fetch, &QAction::triggered, remotes, &Remotes::fetch);
    connect(cancel, &QAction::triggered, remotes, &Remotes::cancel);
    connect(fastForward, &QAction::triggered, changes, &Changes::fastForward);
    connect(startHistory, &QAction::triggered, changes, &Changes::startHistory);
    for (const RepositoryPreset& preset : RepositoryPreset::all()) {
        QAction* add =
            m_presets.emplace_back(new QAction(tr("Add Upstream %1").arg(preset.title), this));
        add->setIconText(preset.title);
        add->setToolTip(tr("Clone %1").arg(preset.url));
        connect(add, &QAction::triggered, remotes, [this, preset] { remotes->add(preset.url); });
        const auto showIfAbsent = [this, add, preset] {
            add->setVisible(!preset.isIn(m_repositories.snapshot().catalog()));
        };
        connect(&m_repositories, &Repositories::opened, this, showIfAbsent);
        showIfAbsent();
    }
    connect(changes, &Changes::changed, this, &GitActions::refresh);
    connect(changes, &Changes::fastForwarded, remotes, &Remotes::dismissImpact);
    connect(changes, &Changes::switched, remotes, &Remotes::dismissImpact);
    connect(remotes, &Remotes::pushed, changes, &Changes::refresh);
    connect(remotes, &Remotes::pushed, changes, &Changes::done);
    connect(remotes, &Remotes::progress, this, &GitActions::refresh);
    // The admin has most likely been using git in a terminal.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, changes,
            [this](Qt::ApplicationState now) {
                if (now == Qt::ApplicationActive)
                    changes->refresh();
            });
    refresh();
}

void GitActions::refresh() {
    const QList<RepositoryStatus>& all = changes->statuses();
    const bool idle = !remotes->isBusy() && !changes->isActing();
    fetch->setEnabled(idle && std::ranges::any_of(all, &RepositoryStatus::canFetch));
    fastForward->setEnabled(idle && std::ranges::any_of(all, &RepositoryStatus::isBehind));
    cancel->setEnabled(remotes->isBusy());
    startHistory->setVisible(std::ranges::any_of(
        all, [](const RepositoryStatus& one) { return one.settings.site && !one.branch; }));
    for (QAction* add : std::as_const(m_presets))
        add->setEnabled(idle);
}

} // namespace cairn::ui
