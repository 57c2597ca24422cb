#include "ui/hosts/host_picker.h"

#include "core/model/scheduler.h"
#include "ui/hosts/host_dialog.h"
#include "ui/look.h"

#include <QAction>

namespace cairn::ui {

HostPicker::HostPicker(Repositories& repositories, ChosenHost& chosen)
    : settings(new QAction(icon("computer"), tr("&Host Settings…"), this)),
      add(new QAction(tr("&Add a Host…"), this)),
      m_repositories(repositories),
      m_chosen(chosen) {
    setAccessibleName(tr("Host"));
    setSizeAdjustPolicy(AdjustToContents);
    settings->setObjectName("host");
    settings->setPriority(QAction::LowPriority);
    add->setObjectName("addHost");
    connect(settings, &QAction::triggered, this,
            [this] { edit(hostNamed(m_repositories.configuration(), m_chosen.name()).value()); });
    connect(add, &QAction::triggered, this, [this] { edit({.name = {}}); });
    connect(this, &QComboBox::activated, this, [this] {
        if (currentData().isValid())
            m_chosen.choose(currentData().toString());
        else
            add->trigger();
        refresh();
    });
    connect(&chosen, &ChosenHost::changed, this, &HostPicker::refresh);
    connect(&repositories, &Repositories::configured, this, &HostPicker::refresh);
    refresh();
}

void HostPicker::refresh() {
    clear();
    for (const HostSettings& host : m_repositories.configuration().hosts()) {
        const QString name = host.name == u"local" ? tr("this machine") : host.name;
        const SchedulerKind& scheduler = SchedulerKind::of(host);
        addItem(scheduler.runsOnOtherNodes ? tr("Host: %1 (%2)").arg(name, scheduler.title)
                                           : tr("Host: %1").arg(name),
                host.name);
    }
    addItem(tr("Add a host…"));
    setCurrentIndex(findData(m_chosen.name()));
    if (!m_chosen.host())
        setItemIcon(currentIndex(), iconOf(m_chosen.trouble() ? Mark::Error : Mark::ToDo));
}

void HostPicker::edit(const HostSettings& host) {
    (new HostDialog(host, m_repositories, m_chosen, window()))->show();
}

} // namespace cairn::ui
