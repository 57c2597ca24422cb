#include "core/plan/run_directory.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/model/scheduler.h"
#include "core/plan/outages.h"
#include "core/plan/set_up.h"

namespace cairn {
namespace {

constexpr int formatVersion = 1;

QJsonArray listsOf(const QList<QStringList>& lists) {
    return jsonArray(lists, [](const QStringList& list) { return jsonArray(list); });
}

QJsonArray pairsOf(const Variables& pairs) {
    return jsonArray(pairs, [](const auto& pair) { return QJsonArray{pair.first, pair.second}; });
}

QJsonObject stepJson(const Step& step) {
    return {{"name", step.name}, {"key", step.key}, {"retry_from", step.retryFrom}};
}

QJsonObject gitJson(const GitSource& git) {
    return {{"url", git.url},
            {"revision", git.revision},
            {"folder", git.folder},
            {"recursive", git.recursive},
            {"with_history", git.withHistory}};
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
            {"category", module.level.isEmpty() ? module.category : "all"},
            {"seen_after", module.seenAfter},
            {"opens", module.opens},
            {"help", module.help},
            {"whatis", jsonArray(module.whatis)},
            {"conflicts", jsonArray(module.conflicts)},
            {"loads", jsonArray(module.loads)},
            {"depends_on", module.dependsOn},
            {"variables", pairsOf(module.variables)},
            {"paths", jsonArray(module.paths, pathJson)},
            {"aliases", pairsOf(module.aliases)},
            {"messages", pairsOf(messages)},
            {"footers", QJsonObject{{"lua", module.luaFooter}, {"tcl", module.tclFooter}}}};
}

/// job.json has the keys of a script for every kind of build. Those that do not apply are empty.
QJsonObject buildJson(const QString& kind, const ScriptBuild& script) {
    return {{"kind", kind},
            {"steps", jsonArray(script.steps, stepJson)},
            {"first_install_step", script.firstInstallStep},
            {"keepsakes", pairsOf(script.archivedFiles)},
            {"sanity", QJsonObject{{"files", listsOf(script.sanity.files)},
                                   {"folders", listsOf(script.sanity.folders)},
                                   {"commands", jsonArray(script.sanity.commands)}}}};
}

QJsonObject jobJson(const PlannedJob& planned, const Plan& plan) {
    const Job& job = planned.job;
    const Overloaded ofBuild{
        [](const ScriptBuild& build) { return buildJson("script", build); },
        [](const DelegatedBuild& build) { return buildJson("delegated", {build.steps}); },
        [](const PackageBuild&) { return buildJson("package", {}); },
        [&](const StoreBuild&) {
            return buildJson(job.buildFolder.isEmpty() ? "environment" : "store", {});
        }};
    const auto withNoPassword = [&](Source source) {
        source.urls = mapped(source.urls, withoutSecret);
        source.git.url = withoutSecret(source.git.url);
        return sourceJson(source, plan.host);
    };

    QJsonObject json = std::visit(ofBuild, job.build);
    json["format"] = formatVersion;
    json["place"] = placeOf(job, plan.host);
    json["rebuild"] = planned.rebuild;
    json["record"] = planned.record.toJson();
    json["replaces"] = planned.replaces.asStored;
    json["build_folder"] = job.buildFolder;
    json["sources"] =
        jsonArray(filtered(job.sources, std::not_fn(&Source::isOptional)), withNoPassword);
    json["access"] = QJsonObject{
        {"read", job.access.read}, {"write", job.access.write}, {"group", job.access.group}};
    json["native"] = job.tunedForHostCpu;
    if (changesOwners(job))
        json["changes_owners"] = true;
    json["build_modules"] = jsonArray(job.buildModules);
    json["module_syntax"] = plan.moduleSyntax;
    json["module"] = moduleJson(job.module);
    return json;
}

QJsonObject planJson(const Plan& plan) {
    const SchedulerKind& scheduler = SchedulerKind::of(plan.host);
    const auto summary = [&](const PlannedJob& planned) {
        const QStringList options = scheduler.jobOptions(plan.host.scheduler, planned.job.software);
        return QJsonObject{{"id", planned.job.id},
                           {"module", planned.job.module.name},
                           {"needs", jsonArray(planned.needs)},
                           {"uses", jsonArray(planned.uses)},
                           {"sbatch", jsonArray(options)}};
    };
    return {{"format", formatVersion},
            {"scheduler", scheduler.name},
            {"slurm", scheduler.name == u"slurm"},
            {"packages_at_once", plan.host.scheduler.packagesAtOnce},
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
    return compose("# To carry out this run by hand: make --keep-going --jobs=%1\n\n%2\n\n"
                   "jobs/%/done:\n\texec bash job.sh job $*\n\t@touch $@\n\n%3",
                   plan.host.scheduler.packagesAtOnce, all, rules)
        .toUtf8();
}

/// How make, Slurm and the admin all enter a job. A colleague's shell does without the set-up.
QByteArray jobScript(const HostSettings& host) {
    return compose("#!/usr/bin/env bash\n# bash job.sh job|shell NODE\nrun=$(realpath \"$0\")\n"
                   "[[ $1 == shell ]] || : <\"${run%/*}/private/set-up.sh\" || exit\n"
                   "source \"${run%/*}/private/set-up.sh\"\n"
                   "cd \"${run%/*}\" && exec %1 -E -S -m runner \"$@\"\n",
                   host.transport.wrapper.isEmpty() ? "\"${PYTHON:-python3}\""
                                                    : host.transport.wrapper + " python3")
        .toUtf8();
}

/// What may hold a password or a token. The runner's credentials.py reads it.
QJsonObject secretsJson(const Plan& plan) {
    QJsonObject urls;
    for (const PlannedJob& planned : plan.jobs) {
        for (const Source& source : planned.job.sources) {
            const QStringList addresses = source.urls + QStringList{source.git.url};
            for (const QString& url : addresses.filter(u"@"))
                urls[withoutSecret(url)] = url;
        }
    }
    QJsonObject variables;
    for (const QString& variable : plan.host.easybuild.recipeVariables)
        variables[variable.section('=', 0, 0)] = variable.section('=', 1);
    return {{"format", formatVersion},
            {"urls", urls},
            {"variables", variables},
            {"after_install", plan.host.tree.afterInstall}};
}

} // namespace

QJsonObject treeOf(const TreeSettings& tree) {
    return {{"prefix", tree.prefix},
            {"software_root", tree.softwareRoot()},
            {"module_root", tree.moduleRoot()},
            {"module_suffix", tree.moduleSuffix},
            {"eb_locks_folder", tree.locksFolder},
            {"other_trees", jsonArray(tree.otherTrees)}};
}

QJsonObject placeOf(const Job& job, const HostSettings& host) {
    QJsonObject place = treeOf(host.tree);
    place["id"] = job.id;
    place["module"] = job.module.name;
    place["level"] = job.module.level;
    place["stands_for"] = job.module.standsFor;
    place["install_folder"] = job.installFolder;
    return place;
}

QJsonObject sourceJson(const Source& source, const HostSettings& host) {
    QStringList folders;
    if (jobsRunHere(host))
        folders.append(source.recipe.section('/', 0, -2));
    QStringList otherPaths;
    for (const QString& root : host.tree.sourceFolders + QStringList{host.tree.downloadRoot()}) {
        const auto within = [&](const QString& below) { return absolutePath(below, root); };
        folders += mapped(source.subfolders, within);
        otherPaths += mapped(source.otherPaths, within);
    }
    otherPaths.removeDuplicates();
    const auto alternatives = [](const QList<Checksum>& checksums) {
        return jsonArray(checksums, [](const Checksum& c) { return QJsonArray{c.type, c.value}; });
    };
    return {{"name", source.name},
            {"folders", jsonArray(folders)},
            {"other_paths", jsonArray(otherPaths)},
            {"urls", jsonArray(source.urls)},
            {"download_folder", host.tree.downloadRoot() + '/' + source.subfolders.first()},
            {"checksums", jsonArray(source.checksums, alternatives)},
            {"instructions", source.instructions},
            {"git", source.git.url.isEmpty() ? QJsonObject() : gitJson(source.git)},
            {"is_program", source.isProgram},
            {"offline", host.transport.offline},
            {"left_to_eb", source.isGuessed}};
}

Files runDirectory(const Plan& plan) {
    Files files{{"plan.json", QJsonDocument(planJson(plan)).toJson()},
                {"Makefile", makefile(plan)},
                {"job.sh", jobScript(plan.host)},
                {"private/set-up.sh", setUpScript(plan.host).toUtf8()},
                {"private/secrets.json", QJsonDocument(secretsJson(plan)).toJson()}};
    const auto addFolder = [&](const QString& folder, const Files& contents) {
        for (const auto& [name, bytes] : contents.asKeyValueRange())
            files.insert(folder + '/' + name, bytes);
    };
    addFolder("runner", resourceFolder("python/runner"));
    files.insert(plan.sharedFiles);
    for (const PlannedJob& planned : plan.jobs) {
        addFolder("jobs/" + planned.job.id, planned.job.files);
        addFolder("jobs/" + planned.job.id,
                  {{"job.json", QJsonDocument(jobJson(planned, plan)).toJson()}});
    }
    return files;
}

} // namespace cairn
