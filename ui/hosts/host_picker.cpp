#include "ui/hosts/host_picker.h"

#include "core/model/scheduler.h"
#include "ui/shared/look.h"

#include <QAction>

namespace cairn::ui {

HostPicker::HostPicker(Repositories& repositories, ChosenHost& chosen, QAction* add)
    : m_repositories(repositories), m_chosen(chosen) {
    setAccessibleName(tr("Host"));
    setSizeAdjustPolicy(AdjustToContents);
    connect(this, &QComboBox::activated, this, [=, this] {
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
        const QString name = host.name == u"local" ? tr("local (this machine)") : host.name;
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

} // namespace cairn::ui
