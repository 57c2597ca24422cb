#include "core/easybuild/build/native_build.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/compilers.h"
#include "core/easybuild/build/easyblocks.h"
#include "core/easybuild/build/job_sources.h"
#include "core/easybuild/build/module_file.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/site/settings.h"

#include <QCryptographicHash>

namespace cairn::easybuild {
namespace {

SanityCheck sanityCheckOf(BuildRecipe& recipe, const Easyblock& easyblock) {
    const Value paths = recipe.take("sanity_check_paths");
    if (paths.isTruthy() && (paths.keys.size() != 2 || !paths.has("files") || !paths.has("dirs")))
        recipe.refuse("sanity_check_paths",
                      "sanity_check_paths needs the keys 'files' and 'dirs', and no other.",
                      "bad-value");
    SanityCheck check = statedSanityCheck(recipe);
    const bool enhanced = recipe.flag("enhance_sanity_check");
    if (easyblock.kind != Easyblock::Kind::Empty && (!paths.isTruthy() || enhanced))
        check.folders += QList<QStringList>{{"bin"}, {"lib", "lib64"}};
    return check;
}

void addFinishing(BuildRecipe& recipe, Script& script) {
    script.call("finish", {"link_library_folders"});
    for (const QString& command : recipe.texts("postinstallcmds"))
        script.shell("finish", {command});
}

void addLastTouches(BuildRecipe& recipe, Script& script) {
    for (const QString language : {"bash", "perl", "python"}) {
        for (const QString& pattern : recipe.texts(compose("fix_%1_shebang_for", language)))
            script.call("finish", {"fix_shebangs", language, pattern});
    }
    for (const QString& message : recipe.texts("postinstallmsgs"))
        script.call("finish", {"printf", R"(%s\n)", message});
    script.call("archive",
                {"archive_recipe", recipe.identity().fileName(),
                 compose("easybuild-%1-%2", recipe.identity().name, recipe.identity().version)});
}

void skipSteps(BuildRecipe& recipe, SanityCheck& sanity, Script& script) {
    static const QHash<QString, QString> ourNames{
        {"source", "unpack"}, {"extract", "unpack"}, {"postproc", "finish"}};
    if (recipe.site().isOn("skip-test-step"))
        script.skip("test");
    for (const QString& name : recipe.texts("skipsteps")) {
        if (const QString step = ourNames.value(name, name);
            Script::allSteps().contains(step) && step != u"archive")
            script.skip(step);
        else if (name == u"sanitycheck")
            sanity = {};
        else if (name != u"extensions" && name != u"testcases")
            recipe.refuse("skipsteps", compose("Cairn cannot skip the step '%1'.%2", name,
                                               didYouMean(name, Script::allSteps())));
    }
}

void filterVariables(const SiteEasyBuild& site, ModuleFile& module) {
    const QStringList unwanted = site.listOf("filter-env-vars");
    module.paths.removeIf([&](const SearchPath& path) { return unwanted.contains(path.variable); });
    module.variables.removeIf([&](const auto& pair) { return unwanted.contains(pair.first); });
}

/// Going through the commands finds the job's sources, and the parameters that Cairn cannot honour.
Script commandsFor(BuildRecipe& recipe, const Easyblock& easyblock, Job& job, SanityCheck& sanity) {
    Script script;
    recipe.enterScript();
    addCompilers(recipe, easyblock.kind == Easyblock::Kind::Compiled, script);
    if (const QString folder = recipe.site()["tmpdir"]; !folder.isEmpty()) {
        script.call("prepare", {"need_folder", folder});
        script.call("prepare", {"set_variable", "TMPDIR", folder});
    }
    addFinishing(recipe, script);
    if (easyblock.kind != Easyblock::Kind::Empty)
        addSources(recipe, easyblock.name != u"Binary" || recipe.flag("extract_sources"), job,
                   script);
    easyblock.addSteps(recipe, job, script);
    addLastTouches(recipe, script);
    skipSteps(recipe, sanity, script);
    return script;
}

QMap<QString, QString> variablesOf(BuildRecipe& recipe) {
    return {
        {"installdir", recipe.installFolder()},
        {"scratch", recipe.scratchFolder()},
        {"builddir", recipe.buildFolder()},
        {"start_dir", recipe.text("start_dir")},
        {"create_installdir", recipe.flag("dontcreateinstalldir") ? "no" : "yes"},
        {"keep_symlinks", recipe.flag("keepsymlinks") ? "yes" : "no"},
    };
}

void addScript(const Script& script, const QMap<QString, QString>& variables, Job& job,
               ScriptBuild& build) {
    // A recipe that has no install step installs in one of the others.
    const bool installsLate =
        script.has("install") && variables["builddir"] != variables["installdir"];
    build.steps = script.steps(
        variables.values().join('\n').toUtf8() + digestOf(job.files, "files/"), installsLate);
    build.firstInstallStep = installsLate ? "install" : build.steps.first().name;
    job.files["build.sh"] = script.render(job.module.name, variables);
    job.files["build.sh"].squeeze();
    static const Files shellLibrary{{"steps.sh", resource("easybuild/steps.sh")},
                                    {"ld.sh", resource("easybuild/ld.sh")}};
    job.files.insert(shellLibrary);
}

} // namespace

SanityCheck statedSanityCheck(BuildRecipe& recipe) {
    const Value paths = recipe.take("sanity_check_paths");
    SanityCheck check{recipe.choices(paths["files"]), recipe.choices(paths["dirs"]), {}};
    for (const Value& command : recipe.take("sanity_check_commands").asList()) {
        const QString program =
            command.at(0).isText() ? command.at(0).text : recipe.identity().name.toLower();
        const QString options = command.at(1).isText() ? command.at(1).text : "-h";
        check.commands.append(command.isText() ? command.text : program + ' ' + options);
    }
    return check;
}

QByteArray digestOf(const Files& files, const QString& start) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto& [name, bytes] : files.asKeyValueRange()) {
        if (name.startsWith(start))
            hash.addData(QByteArray::number(bytes.size()) + ' ' + bytes);
    }
    return hash.result().toHex();
}

void buildNatively(BuildRecipe& recipe, Job::Extent extent, Job& job) {
    const Easyblock* easyblock = findBy(Easyblock::all(), &Easyblock::name, job.builder);
    if (!easyblock)
        return recipe.refuse(recipe.easyconfig().sets("easyblock") ? "easyblock" : "name",
                             compose("Cairn does not have the easyblock %1.", job.builder));
    describeModule(recipe, job.module);
    ScriptBuild build{.sanity = sanityCheckOf(recipe, *easyblock)};
    const Script script = commandsFor(recipe, *easyblock, job, build.sanity);
    const QMap<QString, QString> variables = variablesOf(recipe);
    job.tunedForHostCpu =
        easyblock->kind == Easyblock::Kind::Compiled && script.mentions(u"=native");
    filterVariables(recipe.site(), job.module);
    const Identity& identity = recipe.identity();
    build.archivedFiles = {{"recipe.eb", compose("%1/%2/%3", recipe.archiveRoot(), identity.name,
                                                 identity.fileName())}};
    recipe.pass(parameters::withNoEffectOnSteps());
    recipe.refuseWhatIsLeft();
    if (extent == Job::Extent::Whole && !recipe.firstUnsupported())
        addScript(script, variables, job, build);
    job.build = build;
}

} // namespace cairn::easybuild
