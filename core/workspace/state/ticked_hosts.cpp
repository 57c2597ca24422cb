#include "core/workspace/state/ticked_hosts.h"

namespace cairn {

TickedHosts::TickedHosts(Workspace& workspace, Builds& chosen, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_chosen(chosen) {
    listenTo(&chosen);
    connect(&chosen.host(), &ChosenHost::changed, this, [this] {
        if (m_chosenName != m_chosen.host().name())
            connectToTicked();
    });
    connect(&workspace.repositories(), &Repositories::configured, this,
            &TickedHosts::connectToTicked);
}

QList<Builds*> TickedHosts::all() const {
    QList<Builds*> hosts = mapped(m_workspace.repositories().configuration().hosts(),
                                  [this](const HostSettings& host) { return named(host.name); });
    hosts.removeAll(nullptr);
    return hosts.contains(&m_chosen) ? hosts : QList{&m_chosen} + hosts;
}

Builds* TickedHosts::named(const QString& name) const {
    if (name == m_chosen.host().name())
        return &m_chosen;
    return m_others.contains(name) ? m_others.at(name).get() : nullptr;
}

void TickedHosts::setTicked(const QStringList& names) {
    m_ticked = names;
    connectToTicked();
}

void TickedHosts::listenTo(Builds* builds) {
    connect(builds, &Builds::planChanged, this, &TickedHosts::planChanged);
    connect(builds, &Builds::runChanged, this, &TickedHosts::runChanged);
    connect(builds, &Builds::failed, this, &TickedHosts::failed);
    connect(builds, &Builds::attached, this, [=, this] { emit attached(builds); });
}

void TickedHosts::connectToTicked() {
    m_chosenName = m_chosen.host().name();
    m_ticked.removeIf([this](const QString& name) {
        return !findBy(m_workspace.repositories().configuration().hosts(), &HostSettings::name,
                       name);
    });
    // The hosts that go stay alive until nothing points to them any more.
    auto before = std::exchange(m_others, {});
    for (const QString& name : std::as_const(m_ticked)) {
        if (name == m_chosenName || m_others.insert(before.extract(name)).inserted)
            continue;
        m_others[name] = std::make_unique<Builds>(m_workspace, m_chosen.host().askpass(), name);
        listenTo(m_others[name].get());
    }
    emit changed();
}

} // namespace cairn
