#include "core/host/host.h"

#include "core/base/json.h"
#include "core/model/scheduler.h"

#include <QCryptographicHash>

#include <thread>

namespace cairn {
namespace {

/// While a job is queued, other threads get this long between two looks to ask their questions.
constexpr std::chrono::milliseconds turnForOthers(200);

HostFacts hostFactsIn(const QJsonObject& machine) {
    return {machine["architecture"].toString(), machine["os_name"].toString(),
            machine["os_version"].toString(), machine["home"].toString(),
            HostFacts::distributionOf(machine["os_id"].toString(),
                                      machine["os_version_id"].toString())};
}

void makePathsAbsolute(HostSettings& settings, const QString& home) {
    settings.mapPaths([&](const QString& path) {
        return absolutePath(path.startsWith('~') ? '.' + path.mid(1) : path, home);
    });
}

} // namespace

Host::Host(HostSettings settings, Connection connection, HostSupport support,
           std::shared_ptr<Host> here)
    : m_configured(std::move(settings)),
      m_agent(std::move(connection)),
      m_support(std::move(support)),
      m_here(std::move(here)) {}

Result<QJsonObject> Host::askFacts(bool afresh) {
    const SchedulerKind& scheduler = SchedulerKind::of(m_configured);
    if (!scheduler.runsOnOtherNodes)
        return m_agent.ask("facts", {});
    const QStringList options = scheduler.jobOptions(m_configured.scheduler, {});
    const QString script = resource("python/runner/machine.py");
    // A set-up line may choose the partition, and may hold a token.
    const QByteArray setUp = QCryptographicHash::hash(
        m_configured.transport.setUp.join('\n').toUtf8(), QCryptographicHash::Sha256);
    const QByteArray key = jsonLine({{"facts_of_node", jsonArray(options)},
                                     {"script", script},
                                     {"set_up", QString(setUp.toHex())},
                                     {"ssh", m_configured.transport.ssh},
                                     {"run_as", m_configured.transport.runAs}});
    if (const auto kept = m_support.cache->find({key}).first(); kept && !afresh)
        return parseJson(*kept);
    const QJsonObject request{
        {"scheduler", scheduler.name}, {"options", jsonArray(options)}, {"script", script}};
    QJsonObject facts = CAIRN_TRY(m_agent.ask("facts_of_node", request));
    while (facts.isEmpty()) {
        std::this_thread::sleep_for(turnForOthers);
        facts = CAIRN_TRY(m_agent.ask("facts_of_node", request));
    }
    m_support.cache->store({{key, jsonLine(facts)}});
    return facts;
}

Result<HostProfile> Host::profile(bool afresh) {
    const std::scoped_lock lock(m_mutex);
    if (m_profile && !afresh)
        return *m_profile;
    m_profile = CAIRN_TRY(profileOf(CAIRN_TRY(askFacts(afresh)), afresh));
    const std::scoped_lock treeLock(m_treeMutex);
    m_tree = m_profile->settings.tree;
    return *m_profile;
}

Result<HostProfile> Host::profileOf(const QJsonObject& machine, bool afresh) {
    HostProfile profile{m_configured,
                        hostFactsIn(machine),
                        {machine["cpu"]["kind"].toString(), machine["cpu"]["name"].toString()}};
    static const QHash<QString, Namespaces> namespaces{{"privileged", Namespaces::Privileged},
                                                       {"unprivileged", Namespaces::Unprivileged}};
    profile.namespaces = namespaces.value(machine["namespaces"].toString(), Namespaces::None);
    HostSettings& settings = profile.settings;
    if (settings.tree.prefix.isEmpty())
        settings.tree.prefix = "~/.local/share/cairn/apps";
    makePathsAbsolute(settings, profile.facts.home);
    for (const auto& resolver : std::as_const(m_support.resolvers)) {
        CAIRN_TRY(
            resolver->probe({m_agent, machine, m_support.tools, afresh}, settings, profile.facts));
        makePathsAbsolute(settings, profile.facts.home); // The probe may have added some.
    }
    if (settings.scheduler.cores == 0)
        settings.scheduler.cores = machine["cores"].toInt();
    return profile;
}

Result<TreeSettings> Host::tree() {
    if (!SchedulerKind::of(m_configured).runsOnOtherNodes)
        return CAIRN_TRY(profile()).settings.tree;
    const std::scoped_lock lock(m_treeMutex);
    if (!m_tree)
        m_tree = CAIRN_TRY(profileOf(CAIRN_TRY(m_agent.ask("facts", {})), false)).settings.tree;
    return *m_tree;
}

} // namespace cairn
