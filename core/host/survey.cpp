#include "core/host/survey.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/fixes.h"
#include "core/model/scheduler.h"
#include "core/plan/run_directory.h"

#include <QLocale>

namespace cairn {
namespace {

constexpr qint64 littleSpace = qint64{1} << 30;

Install installOf(const QJsonValue& survey) {
    using enum Install::State;
    static const QHash<QString, Install::State> states{
        {"installed", Installed}, {"deleted", Deleted},       {"replaced", Replaced},
        {"foreign", Foreign},     {"unfinished", Unfinished}, {"occupied", Occupied}};
    return {states.value(survey["state"].toString(), Absent),
            InstallRecord::fromJson(survey["record"].toObject()), survey["tree"].toString(),
            survey["fault"].toString(), survey["can_exchange"].toBool(true)};
}

Result<QJsonObject> askAbilities(Host& host, const HostProfile& profile) {
    const HostSettings& settings = profile.settings;
    QStringList tools{"make", "tar", "patch", "curl"};
    QStringList folders{settings.tree.prefix, settings.tree.softwareFolder,
                        settings.tree.moduleFolder};
    const SchedulerKind& scheduler = SchedulerKind::of(settings);
    tools += scheduler.tools;
    // The build folder may be one that only compute nodes have.
    if (!scheduler.runsOnOtherNodes)
        folders << settings.tree.buildFolder;
    tools += profile.facts.neededPrograms;
    folders.removeAll(QString());
    return host.agent().ask("abilities",
                            {{"tools", jsonArray(tools)}, {"folders", jsonArray(folders)}});
}

Problems faultsIn(const QJsonObject& abilities) {
    Problems faults;
    for (const QString& tool : stringsOf(abilities["missing_tools"])) {
        // The others, such as Slurm's, are the site's to provide.
        const bool isPackage = QStringList{"make", "tar", "patch", "curl"}.contains(tool);
        faults.append(
            {.code = "missing-tool",
             .message = compose(
                 "The host lacks %1. Install that, or put it on PATH with a set-up line.", tool),
             .fixes = isPackage ? packageFixes({tool}, abilities["package_manager"].toString())
                                : QList<Fix>()});
    }
    for (const QString& folder : stringsOf(abilities["unwritable"]))
        faults.append(
            {"read-only",
             compose(
                 "Cairn may not write to %1. Choose another folder, or set run_as to its owner.",
                 folder)});
    QStringList lines = stringsOf(abilities["failed_set_up"]);
    lines.removeDuplicates();
    for (const QString& line : std::as_const(lines))
        faults.append({"set-up-failed",
                       compose("The set-up line `%1` fails on the host. Mend it, or end it with "
                               "`|| true` if that does no harm.",
                               line.trimmed()),
                       {},
                       Severity::Warning});
    return faults;
}

QJsonObject questionsAbout(const QList<Job>& jobs, const HostSettings& settings) {
    QSet<QString> packages;
    QSet<QString> names;
    QSet<QString> externals;
    QSet<QString> scripts;
    for (const Job& job : jobs) {
        if (const auto* package = job.as<PackageBuild>())
            names.insert(package->configuration.name);
        for (const ExternalModule& module : job.externalModules)
            externals.insert(module.name);
        for (const QStringList& choices : job.systemPackages)
            packages.unite({choices.begin(), choices.end()});
        scripts.unite({job.scripts.begin(), job.scripts.end()});
    }
    return {{"places", jsonArray(jobs, [&](const Job& job) { return placeOf(job, settings); })},
            {"packages", jsonArray(packages)},
            {"externals", jsonArray(externals)},
            {"scripts", jsonArray(scripts)},
            {"prefix", settings.tree.prefix},
            {"names", jsonArray(names)}};
}

} // namespace

Result<Inventory> survey(Host& host, const QList<Job>& jobs) {
    const HostProfile profile = CAIRN_TRY(host.profile());
    const HostSettings& settings = profile.settings;
    const QJsonObject abilities = CAIRN_TRY(askAbilities(host, profile));
    const QJsonObject found = CAIRN_TRY(host.agent().ask("survey", questionsAbout(jobs, settings)));

    Inventory inventory{
        .scriptDigests = textsByKey(found["scripts"]),
        .packageManager = abilities["package_manager"].toString(),
        .hasModuleTool = !abilities["module_tool"].toString().isEmpty(),
        .faults = faultsIn(abilities),
        .moduleSyntax = settings.tree.moduleSyntax.isEmpty() ? abilities["module_syntax"].toString()
                                                             : settings.tree.moduleSyntax,
        .cpu = profile.cpu,
        .prefixCpu = {found["cpu"]["kind"].toString(), found["cpu"]["name"].toString()},
        .namespaces = profile.namespaces};
    for (const Job& job : jobs) {
        const QString name = job.module.name.section('/', 0, 0);
        const QJsonValue modules = found["modules"][name];
        inventory.installs.insert(job.id, installOf(found["installs"][job.id]));
        inventory.modules.insert(name,
                                 {stringsOf(modules["versions"]), modules["pinned"].toBool()});
    }
    for (const QJsonValue json : found["configured"].toArray()) {
        const InstallRecord record = InstallRecord::fromJson(json.toObject());
        inventory.installsByName[record.configuration->name].append(record);
    }
    for (const QString& name : stringsOf(found["packages"]))
        inventory.systemPackages.insert(name);
    for (const QString& name : stringsOf(found["missing_modules"]))
        inventory.missingModules.insert(name);
    return inventory;
}

Result<QList<Install>> installsAt(Host& host, const QList<const Job*>& jobs) {
    const HostSettings settings = CAIRN_TRY(host.profile()).settings;
    QJsonArray places;
    QHash<QByteArray, qsizetype> known;
    const QList<qsizetype> positions = mapped(jobs, [&](const Job* job) {
        const QJsonObject place = placeOf(*job, settings);
        const QByteArray key = jsonLine(place);
        if (!known.contains(key)) {
            known.insert(key, places.size());
            places.append(place);
        }
        return known.value(key);
    });
    const QJsonObject found = CAIRN_TRY(host.agent().ask("installs_at", {{"places", places}}));
    const QList<Install> installs = mapped(found["installs"].toArray(), installOf);
    return mapped(positions, [&](qsizetype position) { return installs.value(position); });
}

Result<HostReport> inspectHost(Host& host) {
    const HostProfile profile = CAIRN_TRY(host.profile(true));
    const QJsonObject abilities = CAIRN_TRY(askAbilities(host, profile));
    const QStringList programs{"gcc", "g++", "gfortran", "python3"};
    const QJsonObject equipment =
        CAIRN_TRY(host.agent().ask("equipment", {{"programs", jsonArray(programs)},
                                                 {"prefix", profile.settings.tree.prefix}}));
    const QString tool = abilities["module_tool"].toString();
    const qint64 space = equipment["free_bytes"].toInteger();

    HostReport report{
        {{"Architecture", compose("%1, %2", profile.facts.architecture, profile.cpu.name)},
         {"OS", profile.facts.osName + ' ' + profile.facts.osVersion},
         {"Cores", QString::number(profile.settings.scheduler.cores)},
         {"Module tool", tool.isEmpty() ? "none" : tool}},
        faultsIn(abilities)};
    for (const QString& program : programs)
        report.findings.push_back({program, equipment["versions"][program].toString("none")});
    const bool writable = abilities["unwritable"].toArray().isEmpty();
    report.findings.push_back({"Prefix", compose("%1, %2, %3 free", profile.settings.tree.prefix,
                                                 writable ? "writable" : "not writable",
                                                 QLocale::c().formattedDataSize(space))});

    const auto warnIf = [&](bool condition, const QString& code, const QString& message) {
        if (condition)
            report.problems.append({code, message, {}, Severity::Warning});
    };
    warnIf(tool.isEmpty(), "missing-tool",
           "There is no module tool, so users can only source PREFIX/.cairn/sh. Install Lmod, or "
           "set it up in a set-up line.");
    warnIf(equipment["versions"]["gcc"].isUndefined(), "missing-tool",
           "There is no gcc, which the first compiler of a stack is built with. Install it.");
    warnIf(space < littleSpace, "little-space",
           "The prefix has less than 1 GiB free. Make room before you build.");
    return report;
}

} // namespace cairn
