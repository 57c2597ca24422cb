#include "core/plan/run_directory.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"

namespace cairn {
namespace {

constexpr int formatVersion = 1;

QJsonArray listsOf(const QList<QStringList>& lists) {
    return jsonArray(lists, [](const QStringList& list) { return jsonArray(list); });
}

QJsonArray pairsOf(const Variables& pairs) {
    return jsonArray(pairs, [](const auto& pair) { return QJsonArray{pair.first, pair.second}; });
}

QJsonObject sourceJson(const Source& source) {
    const auto alternatives = [](const QList<Checksum>& checksums) {
        return jsonArray(checksums, [](const Checksum& c) { return QJsonArray{c.type, c.value}; });
    };
    return {{"name", source.name},
            {"folders", jsonArray(source.folders)},
            {"urls", jsonArray(source.urls)},
            {"download_folder", source.downloadFolder},
            {"checksums", jsonArray(source.checksums, alternatives)},
            {"instructions", source.instructions}};
}

QJsonObject pathJson(const SearchPath& path) {
    static const QMap<SearchPath::Needs, QString> needs{
        {SearchPath::Needs::AnyFiles, "files"},
        {SearchPath::Needs::TopLevelFiles, "top-level files"},
        {SearchPath::Needs::Nothing, "nothing"}};
    return {{"variable", path.variable},
            {"patterns", jsonArray(path.patterns)},
            {"needs", needs[path.needs]},
            {"prepend", path.prepend},
            {"separator", path.separator}};
}

QJsonObject moduleJson(const ModuleFile& module) {
    Variables messages;
    for (const auto& [mode, text] :
         Variables{{"load", module.loadMessage}, {"unload", module.unloadMessage}}) {
        if (!text.isEmpty())
            messages.append({mode, text.endsWith('\n') ? text : text + '\n'});
    }
    return {{"name", module.name},
            {"category", module.category},
            {"help", module.help},
            {"whatis", jsonArray(module.whatis)},
            {"conflicts", jsonArray(module.conflicts)},
            {"loads", jsonArray(module.loads)},
            {"variables", pairsOf(module.variables)},
            {"paths", jsonArray(module.paths, pathJson)},
            {"aliases", pairsOf(module.aliases)},
            {"messages", pairsOf(messages)},
            {"footers", QJsonObject{{"lua", module.luaFooter}, {"tcl", module.tclFooter}}}};
}

QJsonObject jobJson(const PlannedJob& planned, const Plan& plan) {
    const Job& job = planned.job;
    return {{"format", formatVersion},
            {"place", placeOf(job, plan.host)},
            {"rebuild", planned.rebuild},
            {"record", planned.record},
            {"replaces", planned.replaces},
            {"build_folder", job.buildFolder},
            {"sources", jsonArray(job.sources, sourceJson)},
            {"build_modules", jsonArray(job.buildModules)},
            {"steps", jsonArray(job.steps)},
            {"first_install_step", job.firstInstallStep},
            {"sanity", QJsonObject{{"files", listsOf(job.sanity.files)},
                                   {"folders", listsOf(job.sanity.folders)},
                                   {"commands", jsonArray(job.sanity.commands)}}},
            {"module_syntax", plan.moduleSyntax},
            {"module", moduleJson(job.module)}};
}

QJsonObject planJson(const Plan& plan) {
    const auto summary = [](const PlannedJob& planned) {
        return QJsonObject{{"id", planned.job.id},
                           {"module", planned.job.module.name},
                           {"needs", jsonArray(planned.needs)}};
    };
    return {{"format", formatVersion},
            {"packages_at_once", plan.host.packagesAtOnce},
            {"jobs", jsonArray(plan.jobs, summary)}};
}

/// Ids are plain words, or the plan would have refused them.
QByteArray makefile(const Plan& plan) {
    const auto done = [](const QString& id) { return "jobs/" + id + "/done"; };
    QString all = "all:";
    QString rules;
    for (const PlannedJob& planned : plan.jobs) {
        all += " \\\n    " + done(planned.job.id);
        if (!planned.needs.isEmpty())
            rules +=
                compose("%1: %2\n", done(planned.job.id), mapped(planned.needs, done).join(' '));
    }
    return compose("# To carry out this run by hand: make --keep-going --jobs=%1\n"
                   "PYTHON ?= python3\n\n%2\n\n"
                   "jobs/%/done:\n\t\"$(PYTHON)\" -E -S -m runner job $*\n\t@touch $@\n\n%3",
                   plan.host.packagesAtOnce, all, rules)
        .toUtf8();
}

} // namespace

QJsonObject placeOf(const Job& job, const HostSettings& host) {
    return {{"id", job.id},
            {"module", job.module.name},
            {"stands_for", job.module.standsFor},
            {"install_folder", job.installFolder},
            {"prefix", host.prefix},
            {"software_root", host.softwareRoot()},
            {"module_root", host.moduleRoot()}};
}

Files runDirectory(const Plan& plan) {
    Files files{{"plan.json", QJsonDocument(planJson(plan)).toJson()},
                {"Makefile", makefile(plan)}};
    const auto addFolder = [&](const QString& folder, const Files& contents) {
        for (const auto& [name, bytes] : contents.asKeyValueRange())
            files.insert(folder + '/' + name, bytes);
    };
    addFolder("runner", resourceFolder("python/runner"));
    for (const PlannedJob& planned : plan.jobs) {
        addFolder("jobs/" + planned.job.id, planned.job.files);
        addFolder("jobs/" + planned.job.id,
                  {{"job.json", QJsonDocument(jobJson(planned, plan)).toJson()}});
    }
    return files;
}

} // namespace cairn
