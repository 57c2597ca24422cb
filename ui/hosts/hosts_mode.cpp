#include "ui/hosts/hosts_mode.h"

#include "core/model/scheduler.h"
#include "core/workspace/queries/hosts.h"
#include "ui/hosts/equipment_page.h"
#include "ui/hosts/history_page.h"
#include "ui/hosts/host_editor.h"
#include "ui/hosts/installed_page.h"
#include "ui/hosts/space_page.h"
#include "ui/shared/arrange.h"
#include "ui/shared/table_model.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>
#include <QTableView>
#include <QTimer>

namespace cairn::ui {

HostsMode::HostsMode(Workspace& workspace, Builds& builds, QAction* build)
    : settings(new QAction(tr("&Host Settings"), this)),
      add(new QAction(tr("&Add a Host…"), this)),
      m_workspace(workspace),
      m_repositories(workspace.repositories()),
      m_chosen(builds.host()),
      m_model(new TableModel({tr("Host")}, this)),
      m_list(plainTable(tr("Hosts"))),
      m_title(heading({}, Heading::Title)),
      m_state(quietLabel()),
      m_tabs(plainTabs()),
      m_settingsPage(column({}, nullptr)) {
    settings->setObjectName("host");
    add->setObjectName("addHost");
    m_list->setModel(m_model);
    m_list->horizontalHeader()->hide();
    m_list->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_state->setAccessibleName(tr("About the host"));
    m_tabs->addTab(new InstalledPage(workspace, builds, build), tr("Installed"));
    m_tabs->addTab(new HistoryPage(builds, build), tr("History"));
    m_tabs->addTab(new SpacePage(builds), tr("Space"));
    m_tabs->addTab(new EquipmentPage(workspace), tr("Compilers and externals"));
    m_tabs->addTab(m_settingsPage, tr("Settings"));
    QWidget* panes = split(Qt::Horizontal, column({m_list, rule(), bar({pushButton(add)})}, m_list),
                           1, column({block({m_title, m_state}), m_tabs}, m_tabs), 5);
    fill(this, {panes}, panes);
    setFocusProxy(m_tabs);

    connect(settings, &QAction::triggered, this, [this] { showSettingsOf(m_chosen.name()); });
    connect(add, &QAction::triggered, this, [this] {
        edit({.name = {}});
        refresh();
        m_tabs->setCurrentWidget(m_settingsPage);
        emit wanted();
        m_editor->setFocus();
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& now) {
                const QString name = m_model->keyOf(now.indexes().value(0));
                if (name.isEmpty() || name == m_editor->settings().name)
                    return;
                edit(hostNamed(m_repositories.configuration(), name).value());
                m_chosen.choose(name);
                refresh();
            });
    connect(&m_chosen, &ChosenHost::changed, this, &HostsMode::refresh);
    connect(&m_repositories, &Repositories::configured, this, &HostsMode::refresh);
    connect(&workspace, &Workspace::typedTextWanted, this, [this] { m_editor->storeChanges(); });
    edit(m_repositories.configuration().localHost());
    refresh();
}

void HostsMode::showSettingsOf(const QString& host) {
    m_chosen.choose(host);
    if (m_editor->settings().name != m_chosen.name())
        edit(hostNamed(m_repositories.configuration(), m_chosen.name()).value());
    refresh();
    m_tabs->setCurrentWidget(m_settingsPage);
    emit wanted();
}

/// What has been typed for another host is stored, once the list has finished choosing.
void HostsMode::edit(const HostSettings& host) {
    HostEditor* left = std::exchange(m_editor, new HostEditor(host, m_repositories, m_chosen));
    m_settingsPage->layout()->addWidget(m_editor);
    connect(m_editor, &HostEditor::added, this, [this] { showSettingsOf(m_chosen.name()); });
    connect(m_editor, &HostEditor::failed, this, &HostsMode::failed);
    connect(m_editor, &HostEditor::typingChanged, &m_workspace, &Workspace::setTyping);
    if (!left)
        return;
    left->hide();
    QTimer::singleShot(0, left, [left] {
        left->storeChanges();
        left->deleteLater();
    });
}

/// The form of a new host stays until that host has been added, or the user goes to another.
void HostsMode::refresh() {
    const Configuration& configuration = m_repositories.configuration();
    const HostSettings host =
        hostNamed(configuration, m_chosen.name()).value_or(configuration.localHost());
    const bool isNew = m_editor->settings().name.isEmpty();
    if (!isNew && !m_editor->isStoring() && m_editor->settings() != host)
        edit(host);
    m_model->setRows(mapped(configuration.hosts(), [](const HostSettings& one) {
        return TableModel::Row{one.name, {}, {one.name}};
    }));
    if (isNew)
        m_list->selectionModel()->clear();
    else
        m_list->setCurrentIndex(m_model->indexOf(host.name));
    for (int page = 0; page < m_tabs->indexOf(m_settingsPage); ++page)
        m_tabs->setTabEnabled(page, !isNew);
    m_title->setText(isNew ? tr("A new host") : host.name);
    const QString place = host.isHere() ? tr("This machine") : host.transport.ssh;
    if (isNew)
        m_state->setText(
            tr("Cairn reaches it with your own ssh, and needs only Python 3.6 there."));
    else if (m_chosen.trouble())
        m_state->setText(m_chosen.trouble()->message);
    else
        m_state->setText(m_chosen.host() ? tr("%1 is connected, and builds with %2.")
                                               .arg(place, SchedulerKind::of(host).title)
                                         : tr("Connecting to %1…").arg(place));
}

} // namespace cairn::ui
