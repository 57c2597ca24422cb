#include "core/host/host.h"

#include "core/base/json.h"
#include "core/model/scheduler.h"
#include "core/plan/run_directory.h"

namespace cairn {
namespace {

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
    const QByteArray key = jsonLine({{"facts_of_node", jsonArray(options)},
                                     {"script", script},
                                     {"ssh", m_configured.transport.ssh},
                                     {"run_as", m_configured.transport.runAs}});
    if (const auto kept = m_support.cache->find({key}).first(); kept && !afresh)
        return parseJson(*kept);
    const QJsonObject facts = CAIRN_TRY(m_agent.ask(
        "facts_of_node",
        {{"scheduler", scheduler.name}, {"options", jsonArray(options)}, {"script", script}}));
    m_support.cache->store({{key, jsonLine(facts)}});
    return facts;
}

Result<HostProfile> Host::profile(bool afresh) {
    const std::scoped_lock lock(m_mutex);
    if (m_profile && !afresh)
        return *m_profile;
    const QJsonObject machine = CAIRN_TRY(askFacts(afresh));
    HostProfile profile{m_configured,
                        hostFactsIn(machine),
                        {machine["cpu"]["kind"].toString(), machine["cpu"]["name"].toString()}};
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
    m_profile = profile;
    return profile;
}

Result<QJsonObject> Host::tree() {
    return treeOf(CAIRN_TRY(profile()).settings);
}

} // namespace cairn
