#include "core/workspace/state/chosen_host.h"

namespace cairn {

ChosenHost::ChosenHost(Workspace& workspace, QString askpass, QString name)
    : m_workspace(workspace), m_askpass(std::move(askpass)), m_name(std::move(name)) {
    connect(&workspace.repositories(), &Repositories::configured, this,
            &ChosenHost::takeConfiguration);
    connect(&m_connecting, &Background::finished, this, &ChosenHost::changed);
    takeConfiguration();
}

ChosenHost::~ChosenHost() {
    abandon();
}

void ChosenHost::abandon() {
    if (m_host) {
        m_host->agent().abandon();
        m_host->here().agent().abandon();
    }
}

void ChosenHost::choose(const QString& name) {
    m_name = name;
    takeConfiguration();
}

std::shared_ptr<Host> ChosenHost::open(const HostSettings& settings) const {
    const Repositories& repositories = m_workspace.repositories();
    return openHost(repositories.snapshot(), settings,
                    repositories.configuration().localHost().tree.sourceFolders, m_askpass);
}

void ChosenHost::takeConfiguration() {
    const Configuration& configuration = m_workspace.repositories().configuration();
    const std::pair wanted(hostNamed(configuration, m_name).value_or(configuration.localHost()),
                           configuration.localHost().tree.sourceFolders);
    m_name = wanted.first.name;
    const bool differs = m_opened != wanted;
    m_opened = wanted;
    if (differs)
        reconnect();
}

void ChosenHost::reconnect() {
    abandon();
    m_host = open(m_opened.first);
    m_ready = false;
    m_trouble.reset();
    m_connecting.run([this, host = m_host](const Background::Turn& turn) {
        // A compute node's facts may come from the cache, and say nothing of the connection.
        const auto profile =
            host->agent().ask("facts", {}).and_then([&](const auto&) { return host->profile(); });
        turn.publish([this, profile] {
            m_ready = profile.has_value();
            if (profile)
                emit answered(profile->facts);
            else
                m_trouble = profile.error();
        });
    });
    emit changed();
}

void ChosenHost::report(const Problem& problem) {
    if (problem.code != u"unreachable")
        emit failed(problem);
    else if (m_ready)
        reconnect();
}

} // namespace cairn
