#include "core/host/easybuild.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/host/kept_answer.h"

namespace cairn {
namespace {

EbSettings settingsOf(const QJsonValue& object) {
    EbSettings settings;
    for (const QString& name : object.toObject().keys())
        settings[name] = object[name].toString();
    return settings;
}

} // namespace

Result<SiteEasyBuild> askAboutEb(Agent& agent, const HostSettings& host, bool afresh) {
    SiteEasyBuild site = SiteEasyBuild::declaredIn(host);
    if (!host.usesEb())
        return site;
    const KeptAnswer kept({"eb", host.name, host.ssh, host.runAs});
    const QJsonObject known = afresh ? QJsonObject() : kept.read();
    const QJsonObject answer =
        CAIRN_TRY(agent.ask("eb_settings", {{"command", host.eb}, {"known", known}}));
    site.present = answer.contains("stamp");
    if (site.present && answer != known)
        kept.write(answer);
    site.fault = answer["fault"].toString();
    site.own = settingsOf(answer["own"]);
    site.defaults = settingsOf(answer["defaults"]);
    if (site.own.value("group") == host.group)
        site.own.remove("group"); // All that Cairn writes is that group's anyway.
    return site;
}

Result<QList<RehearsedModule>> rehearse(Agent& agent, const Delegation& delegation,
                                        const QStringList& roots) {
    const QJsonObject answer =
        CAIRN_TRY(agent.ask("rehearse", {{"script", delegation.rehearsal},
                                         {"recipes", encoded(delegation.recipes)},
                                         {"roots", jsonArray(roots)}}));
    return mapped(answer["modules"].toArray(), [](const QJsonValue& module) {
        return RehearsedModule{module["id"].toString(), module["level"].toString(),
                               module["name"].toString(), module["installed"].toBool()};
    });
}

} // namespace cairn
