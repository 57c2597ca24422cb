#include "core/host/easybuild.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/host/kept_answer.h"
#include "core/host/tools.h"

namespace cairn {
namespace {

EbSettings settingsOf(const QJsonValue& object) {
    EbSettings settings;
    for (const QString& name : object.toObject().keys())
        settings[name] = object[name].toString();
    return settings;
}

/// These change which settings and toolchains eb has, so it is given them when it is asked.
QStringList optionsForAsking(const SiteEasyBuild& site) {
    QStringList options;
    for (const QString name : {"configfiles", "ignoreconfigfiles", "include-toolchains"}) {
        if (site.given.contains(name))
            options.append(compose("--%1=%2", name, site.given[name]));
    }
    return options;
}

/// Leaves the site with neither `present` nor `fault` if the host has no such command.
Result<> askCommand(Agent& agent, const QString& command, const HostSettings& host, bool afresh,
                    SiteEasyBuild& site) {
    const KeptAnswer kept({"eb", command, host.name, host.ssh, host.runAs});
    const QJsonObject known = afresh ? QJsonObject() : kept.read();
    const QJsonObject answer = CAIRN_TRY(
        agent.ask("eb_settings",
                  {{"command", command},
                   {"options", jsonArray(optionsForAsking(site))},
                   {"toolchain_hooks", QString::fromUtf8(resource("easybuild/site_toolchains.py"))},
                   {"known", known}}));
    site.present = answer.contains("stamp");
    if (site.present && answer != known)
        kept.write(answer);

    site.command = command;
    site.fault = answer["fault"].toString();
    site.runsAsRoot = answer["root"].toBool();
    if (site.present)
        site.tool = {"easybuild", "EasyBuild", answer["version"].toString()};
    site.easyblocksVersion = answer["easyblocks_version"].toString();
    site.own = SiteEasyBuild::normalised(settingsOf(answer["own"]));
    site.defaults = settingsOf(answer["defaults"]);
    const QJsonObject toolchains = answer["toolchains"].toObject();
    for (auto toolchain = toolchains.begin(); toolchain != toolchains.end(); ++toolchain) {
        if (!site.toolchains.contains(toolchain.key()))
            site.toolchains.insert(toolchain.key(), stringsOf(toolchain.value()));
    }
    return {};
}

Result<> askManagedTool(Agent& agent, const Tool& tool, const HostSettings& host, bool afresh,
                        SiteEasyBuild& site) {
    const Result<QString> folder = placeTool(agent, tool);
    if (!folder && folder.error().code == u"unreachable")
        return std::unexpected(folder.error());
    if (folder)
        CAIRN_TRY(askCommand(agent, tool.commandIn(*folder), host, afresh, site));
    else
        site.fault = toText(folder.error());
    site.tool = tool;
    return {};
}

Result<> readExternalModules(Agent& agent, SiteEasyBuild& site) {
    const QStringList patterns = site.listOf("external-modules-metadata");
    if (patterns.isEmpty())
        return {};
    const QJsonObject answer =
        CAIRN_TRY(agent.ask("external_modules", {{"patterns", jsonArray(patterns)}}));
    const QJsonObject modules = answer["modules"].toObject();
    for (auto module = modules.begin(); module != modules.end(); ++module)
        site.externalModules.insert(module.key(), settingsOf(module.value()));
    return {};
}

} // namespace

Result<SiteEasyBuild> askAboutEb(Agent& agent, const HostSettings& host, const QList<Tool>& tools,
                                 bool afresh) {
    SiteEasyBuild site = SiteEasyBuild::declaredIn(host);
    if (host.usesEb() && host.eb != u"managed")
        CAIRN_TRY(askCommand(agent, host.eb, host, afresh, site));
    const Tool* managed = findBy(tools, &Tool::name, u"easybuild");
    if (managed && host.usesEb() && !site.present && site.fault.isEmpty())
        CAIRN_TRY(askManagedTool(agent, *managed, host, afresh, site));
    CAIRN_TRY(readExternalModules(agent, site));
    return site;
}

Result<DryRunAnswer> completeDryRun(Agent& agent, const DryRun& run, DryRunAnswer known) {
    const QStringList unread = filtered(run.recipes.keys(), [&](const QString& name) {
        return !known.modules.contains(run.recipes[name]);
    });
    known.fault.clear();
    if (unread.isEmpty())
        return known;
    const QJsonObject answer = CAIRN_TRY(agent.ask("dry_run", {{"script", run.script},
                                                               {"contents", encoded(run.files)},
                                                               {"recipes", jsonArray(unread)}}));
    known.fault = answer["fault"].toString();
    for (const auto& [name, content] : run.recipes.asKeyValueRange()) {
        if (const QJsonValue module = answer["modules"][name]; module.isObject())
            known.modules[content] = {module["level"].toString(), module["name"].toString()};
        if (const QJsonValue lists = answer["hooked"][name]; lists.isObject())
            known.hooked[content] = lists.toObject();
    }
    return known;
}

} // namespace cairn
