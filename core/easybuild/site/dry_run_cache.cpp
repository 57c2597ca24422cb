#include "core/easybuild/site/dry_run_cache.h"

#include "core/base/json.h"
#include "core/base/lists.h"

namespace cairn::easybuild {

DryRunAnswer DryRunCache::known() const {
    const std::scoped_lock lock(m_mutex);
    return m_known;
}

Result<DryRunAnswer> DryRunCache::complete(HostAgent& agent, const EbDryRun& run) {
    const std::scoped_lock lock(m_mutex);
    if (m_script != run.script)
        m_known = {};
    m_script = run.script;
    const QStringList unread = filtered(run.recipes.keys(), [&](const QString& name) {
        return !m_known.modules.contains(run.recipes[name]);
    });
    m_known.fault.clear();
    if (unread.isEmpty())
        return m_known;
    const QJsonObject answer = CAIRN_TRY(agent.ask("dry_run", {{"script", run.script},
                                                               {"contents", encoded(run.files)},
                                                               {"recipes", jsonArray(unread)}}));
    m_known.fault = answer["fault"].toString();
    for (const auto& [name, content] : run.recipes.asKeyValueRange()) {
        if (const QJsonValue module = answer["modules"][name]; module.isObject())
            m_known.modules[content] = {module["level"].toString(), module["name"].toString()};
        if (const QJsonValue lists = answer["hooked"][name]; lists.isObject())
            m_known.hooked[content] = lists.toObject();
    }
    return m_known;
}

} // namespace cairn::easybuild
