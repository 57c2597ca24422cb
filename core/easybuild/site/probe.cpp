#include "core/easybuild/site/probe.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/site/dry_run_cache.h"

namespace cairn::easybuild {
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
Result<> askCommand(const HostProbe& probe, Cache& cache, const QString& command,
                    const HostSettings& host, SiteEasyBuild& site) {
    const QByteArray key = jsonLine({{"eb_settings", command},
                                     {"host", host.name},
                                     {"ssh", host.transport.ssh},
                                     {"run_as", host.transport.runAs}});
    const QJsonObject known =
        probe.afresh ? QJsonObject() : parseJson(cache.find({key}).first().value_or(""));
    const QJsonObject answer = CAIRN_TRY(probe.agent.ask(
        "eb_settings",
        {{"command", command},
         {"options", jsonArray(optionsForAsking(site))},
         {"toolchain_hooks", QString::fromUtf8(resource("easybuild/site_toolchains.py"))},
         {"known", known}}));
    site.present = answer.contains("stamp");
    if (site.present && answer != known)
        cache.store({{key, jsonLine(answer)}});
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

Result<> askManagedTool(const HostProbe& probe, Cache& cache, const Tool& tool,
                        const HostSettings& host, SiteEasyBuild& site) {
    const Result<QString> folder = placeTool(probe.agent, tool);
    if (!folder && folder.error().code == u"unreachable")
        return std::unexpected(folder.error());
    if (folder)
        CAIRN_TRY(askCommand(probe, cache, tool.commandIn(*folder), host, site));
    else
        site.fault = toText(folder.error());
    site.tool = tool;
    return {};
}

Result<> readExternalModules(HostAgent& agent, SiteEasyBuild& site) {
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

Result<SiteEasyBuild> askAboutEb(const HostProbe& probe, Cache& cache, const HostSettings& host) {
    SiteEasyBuild site = SiteEasyBuild::declaredIn(host);
    site.dryRuns = std::make_shared<DryRunCache>();
    const QString& command = host.easybuild.command;
    if (command != u"none" && command != u"managed")
        CAIRN_TRY(askCommand(probe, cache, command, host, site));
    const Tool* managed = findBy(probe.tools, &Tool::name, u"easybuild");
    if (managed && command != u"none" && !site.present && site.fault.isEmpty())
        CAIRN_TRY(askManagedTool(probe, cache, *managed, host, site));
    CAIRN_TRY(readExternalModules(probe.agent, site));
    return site;
}

} // namespace cairn::easybuild
