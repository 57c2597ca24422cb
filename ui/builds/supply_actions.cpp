#include "ui/builds/supply_actions.h"

#include "core/base/text.h"
#include "ui/hosts/tools_dialog.h"

#include <QAction>
#include <QFileDialog>
#include <QMessageBox>

namespace cairn::ui {

SupplyActions::SupplyActions(Workspace& workspace, TickedHosts& hosts, Remotes& remotes,
                             QWidget* window)
    : QObject(window),
      fetchSources(new QAction(tr("&Fetch Sources…"), this)),
      manageTools(new QAction(tr("Managed &Tools…"), this)),
      m_workspace(workspace),
      m_hosts(hosts),
      m_builds(hosts.chosen()),
      m_remotes(remotes),
      m_window(window) {
    fetchSources->setObjectName("fetchSources");
    manageTools->setObjectName("manageTools");
    connect(fetchSources, &QAction::triggered, this, &SupplyActions::askWhereToFetch);
    connect(manageTools, &QAction::triggered, this, [this] {
        auto* dialog = new ToolsDialog(m_remotes, m_window);
        connect(dialog, &ToolsDialog::toolRemoved, this, &SupplyActions::takeChangedTools);
        dialog->open();
    });
    connect(&remotes, &Remotes::sourcesFetched, this, &SupplyActions::report);
    connect(&remotes, &Remotes::toolAdded, this, [this](const Tool& tool) {
        takeChangedTools();
        emit done(tr("Added %1.").arg(tool.toText()));
    });
    const auto refresh = [this] {
        const auto& plan = m_builds.plan();
        fetchSources->setEnabled(plan && plan->hasJobs() && !m_remotes.isBusy());
    };
    connect(&m_builds, &Builds::planChanged, this, refresh);
    connect(&remotes, &Remotes::progress, this, refresh);
    refresh();
}

void SupplyActions::takeChangedTools() {
    m_workspace.reload();
    for (Builds* builds : m_hosts.all())
        builds->host().reconnect();
}

void SupplyActions::askWhereToFetch() {
    const QString folder = QFileDialog::getExistingDirectory(m_window, tr("Fetch Sources Into"));
    if (!folder.isEmpty())
        m_remotes.fetchSources(m_builds.host().openAgain(), folder);
}

void SupplyActions::report(const FetchedSources& fetched) {
    const QString summary =
        tr("Fetched and verified %1.").arg(counted(fetched.paths.size(), "source"));
    emit done(summary);
    m_builds.replan();
    if (fetched.problems.isEmpty())
        return;
    auto* box = new QMessageBox(
        QMessageBox::Warning, tr("Fetch Sources"),
        tr("%1 Could not fetch %2.").arg(summary, counted(fetched.problems.size(), "source")),
        QMessageBox::Close, m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDetailedText(mapped(fetched.problems, &Problem::message).join("\n\n"));
    box->open();
}

} // namespace cairn::ui
