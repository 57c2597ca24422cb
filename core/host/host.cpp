#include "core/host/host.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/host/easybuild.h"
#include "core/host/kept_answer.h"
#include "core/plan/run_directory.h"

namespace cairn {

Host::Host(HostSettings settings, Connection connection, std::shared_ptr<Host> here,
           QList<Tool> tools)
    : m_configured(std::move(settings)),
      m_agent(std::move(connection)),
      m_here(std::move(here)),
      m_tools(std::move(tools)) {}

Result<QJsonObject> Host::askFacts(bool afresh) {
    if (!m_configured.usesSlurm())
        return m_agent.ask("facts");
    const QStringList options = m_configured.sbatchOptions();
    const KeptAnswer kept(options + QStringList{m_configured.ssh, m_configured.runAs});
    if (const QJsonObject facts = kept.read(); !afresh && !facts.isEmpty())
        return facts;
    const QString script = resource("python/runner/machine.py");
    const QJsonObject facts = CAIRN_TRY(
        m_agent.ask("facts_of_node", {{"options", jsonArray(options)}, {"script", script}}));
    kept.write(facts);
    return facts;
}

Result<HostProfile> Host::profile(bool afresh) {
    const std::scoped_lock lock(m_mutex);
    if (m_profile && !afresh)
        return *m_profile;
    const QJsonObject facts = CAIRN_TRY(askFacts(afresh));
    const QString home = facts["home"].toString();
    HostProfile profile{
        m_configured,
        {facts["architecture"].toString(), facts["os_name"].toString(),
         facts["os_version"].toString(), home,
         HostFacts::distributionOf(facts["os_id"].toString(), facts["os_version_id"].toString()),
         facts["tooling"].toObject()},
        {facts["cpu"]["kind"].toString(), facts["cpu"]["name"].toString()}};
    profile.facts.easybuild = CAIRN_TRY(askAboutEb(m_agent, m_configured, m_tools, afresh));
    m_dryRun = {};
    profile.facts.easybuild.fillIn(profile.settings);
    if (profile.settings.prefix.isEmpty())
        profile.settings.prefix = "~/.local/share/cairn/apps";
    profile.settings.mapPaths([&](const QString& path) {
        return absolutePath(path.startsWith('~') ? '.' + path.mid(1) : path, home);
    });
    if (profile.settings.cores == 0)
        profile.settings.cores = facts["cores"].toInt();
    if (profile.settings.preferInstalled) {
        const QJsonObject found =
            CAIRN_TRY(m_agent.ask("makeups", {{"prefix", profile.settings.prefix}}));
        for (const QJsonValue record : found["records"].toArray())
            profile.facts.preferred.append(
                BuildConfiguration::fromJson(record["makeup"].toObject()));
    }
    m_profile = profile;
    return profile;
}

Result<DryRunAnswer> Host::dryRun(const DryRun& run) {
    const std::scoped_lock lock(m_mutex);
    if (m_dryRunScript != run.script)
        m_dryRun = {};
    m_dryRunScript = run.script;
    m_dryRun = CAIRN_TRY(completeDryRun(m_agent, run, m_dryRun));
    if (m_profile)
        m_profile->facts.easybuild.hooked = m_dryRun.hooked;
    return m_dryRun;
}

Result<QJsonObject> Host::tree() {
    return treeOf(CAIRN_TRY(profile()).settings);
}

} // namespace cairn
