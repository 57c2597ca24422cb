#include "core/easybuild/job.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/compilers.h"
#include "core/easybuild/easyblocks.h"
#include "core/easybuild/module_file.h"
#include "core/easybuild/sources.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

void refuseEasyblock(BuildRecipe& recipe) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    recipe.refuse(easyconfig.sets("easyblock") ? "easyblock" : "name",
                  compose("%1 needs the easyblock %2, which Cairn does not have. Install it into "
                          "this prefix with eb, "
                          "and Cairn will use it.",
                          easyconfig.module(), easyconfig.easyblock()),
                  "unsupported-easyblock");
}

QList<QStringList> choicesIn(const Value& list, const QString& architecture) {
    QList<QStringList> choices;
    for (const Value& entry : list.asList()) {
        if (const Value chosen = forArchitecture(entry, architecture); !chosen.isNone())
            choices.append(chosen.texts());
    }
    return choices;
}

SanityCheck sanityCheckOf(BuildRecipe& recipe, const Easyblock& easyblock) {
    const Value paths = recipe.take("sanity_check_paths");
    const QString& architecture = recipe.context().host.architecture;
    if (paths.isTruthy() && (paths.keys.size() != 2 || !paths.has("files") || !paths.has("dirs")))
        recipe.refuse("sanity_check_paths",
                      "sanity_check_paths needs the keys 'files' and 'dirs', and no other.",
                      "bad-value");
    SanityCheck check{
        choicesIn(paths["files"], architecture), choicesIn(paths["dirs"], architecture), {}};
    const bool enhanced = recipe.flag("enhance_sanity_check");
    if (easyblock.kind != Easyblock::Kind::Empty && (!paths.isTruthy() || enhanced))
        check.folders += QList<QStringList>{{"bin"}, {"lib", "lib64"}};

    for (const Value& command : recipe.take("sanity_check_commands").asList()) {
        const QString program =
            command.at(0).isText() ? command.at(0).text : recipe.identity().name.toLower();
        const QString options = command.at(1).isText() ? command.at(1).text : "-h";
        check.commands.append(command.isText() ? command.text : program + ' ' + options);
    }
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
    script.call("archive", {"archive_recipe", recipe.identity().fileName()});
}

void skipSteps(BuildRecipe& recipe, Job& job, Script& script) {
    static const QHash<QString, QString> ourNames{
        {"source", "unpack"}, {"extract", "unpack"}, {"postproc", "finish"}};
    for (const QString& name : recipe.texts("skipsteps")) {
        if (const QString step = ourNames.value(name, name);
            Script::allSteps().contains(step) && step != u"archive")
            script.skip(step);
        else if (name == u"sanitycheck")
            job.sanity = {};
        else if (name != u"extensions" && name != u"testcases")
            recipe.refuse("skipsteps", compose("Cairn cannot skip the step '%1'.%2", name,
                                               didYouMean(name, Script::allSteps())));
    }
}

/// Without them such a build would go on, and link against nothing.
void refuseMathsVariables(BuildRecipe& recipe, const QByteArray& script) {
    static const QRegularExpression variable(
        R"(\$\{?(LIB(BLAS|LAPACK|FFT|SCALAPACK|BLACS)\w*|(BLAS|LAPACK|FFTW?|SCALAPACK)_\w+))");
    const ToolchainKind* kind = ToolchainKind::named(recipe.identity().toolchain.name);
    if (const auto match = variable.match(QString::fromUtf8(script));
        match.hasMatch() && kind && kind->maths)
        recipe.refuse(
            "toolchain",
            compose("The recipe uses $%1, which Cairn does not set. Install this one with eb.",
                    match.captured(1)));
}

QByteArray fingerprintOf(const Files& files, const QString& start) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto& [name, bytes] : files.asKeyValueRange()) {
        if (name.startsWith(start))
            hash.addData(QByteArray::number(bytes.size()) + ' ' + bytes);
    }
    return hash.result().toHex();
}

void addScript(BuildRecipe& recipe, const Easyblock& easyblock, Job& job) {
    Script script;
    recipe.enterScript();
    addCompilers(recipe, easyblock.kind == Easyblock::Kind::Compiled, script);
    addFinishing(recipe, script);
    if (easyblock.kind != Easyblock::Kind::Empty)
        addSources(recipe, easyblock.name != u"Binary" || recipe.flag("extract_sources"), job,
                   script);
    easyblock.addSteps(recipe, job, script);
    addLastTouches(recipe, script);
    skipSteps(recipe, job, script);

    // A recipe that has no install step installs in one of the others.
    const bool installsLate =
        script.has("install") && recipe.buildFolder() != recipe.installFolder();
    const QMap<QString, QString> variables{
        {"installdir", recipe.installFolder()},
        {"scratch", recipe.scratchFolder()},
        {"builddir", recipe.buildFolder()},
        {"start_dir", recipe.text("start_dir")},
        {"create_installdir", recipe.flag("dontcreateinstalldir") ? "no" : "yes"},
        {"keep_symlinks", recipe.flag("keepsymlinks") ? "yes" : "no"},
    };
    job.steps = script.steps(
        variables.values().join('\n').toUtf8() + fingerprintOf(job.files, "files/"), installsLate);
    job.firstInstallStep = installsLate ? "install" : job.steps.first().name;
    job.files["build.sh"] = script.render(job.module.name, variables);
    job.native =
        easyblock.kind == Easyblock::Kind::Compiled && job.files["build.sh"].contains("=native");
    refuseMathsVariables(recipe, job.files["build.sh"]);
    static const Files library{{"steps.sh", resource("easybuild/steps.sh")},
                               {"ld.sh", resource("easybuild/ld.sh")}};
    job.files.insert(library);
}

} // namespace

Job jobFor(const Easyconfig& easyconfig, const Node& node, const Graph& graph,
           const HostSettings& host, Library& library) {
    BuildRecipe recipe(easyconfig, host, library);
    Job job{.id = node.id,
            .builder = easyconfig.easyblock(),
            .installFolder = recipe.installFolder(),
            .buildFolder = recipe.scratchFolder()};
    job.files["recipe.eb"] = library.context().source->read(easyconfig.file).value_or(QByteArray());
    job.module.name = node.module;
    for (const Edge& edge : node.edges) {
        job.buildModules.append(graph.nodes[edge.to].module);
        if (edge.kind != Edge::Kind::Build)
            job.module.loads.append(graph.nodes[edge.to].module);
    }
    recipe.requirePlainName("name", easyconfig.identity.name);
    recipe.requirePlainName("version", easyconfig.identity.fullVersion());

    if (const Easyblock* easyblock = findBy(Easyblock::all(), &Easyblock::name, job.builder)) {
        describeModule(recipe, job.module);
        job.sanity = sanityCheckOf(recipe, *easyblock);
        addScript(recipe, *easyblock, job);
        // What names the install or its graph, and what only describes it.
        recipe.pass({"easyblock",
                     "name",
                     "version",
                     "versionprefix",
                     "versionsuffix",
                     "toolchain",
                     "hidden",
                     "dependencies",
                     "builddependencies",
                     "hiddendependencies",
                     "github_account",
                     "bitbucket_account",
                     "software_license",
                     "software_license_urls",
                     "easybuild_version",
                     "buildstats",
                     "build_info_msg",
                     "deprecated",
                     "check_readelf_rpath",
                     "skip_mod_files_sanity_check",
                     "bin_lib_subdirs",
                     "cuda_sanity_ignore_files"});
        job.systemPackages =
            choicesIn(recipe.take("osdependencies"), library.context().host.architecture);
        recipe.refuseWhatIsLeft();
    } else {
        refuseEasyblock(recipe);
    }
    job.fingerprint = fingerprintOf(
        {{"recipe", job.files["recipe.eb"] + fingerprintOf(job.files, "files/")}}, {});
    job.commit = library.context().source->commitOf(easyconfig.file);
    job.refusals = recipe.refusals();
    return job;
}

} // namespace cairn::easybuild
