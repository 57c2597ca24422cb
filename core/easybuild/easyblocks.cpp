#include "core/easybuild/easyblocks.h"

#include "core/base/text.h"
#include "core/easybuild/compilers.h"

namespace cairn::easybuild {
namespace {

void configure(BuildRecipe& recipe, Script& script) {
    const QString prefix = recipe.text("prefix_opt", "--prefix=") + recipe.installFolder();
    const auto type = [&](const char* option, const char* parameter) {
        const QString value = recipe.text(parameter);
        return value.isEmpty() ? value : option + shellQuoted(value);
    };
    QStringList command{
        recipe.text("preconfigopts"),
        recipe.flag("tar_config_opts") ? "am_cv_prog_tar_ustar=gnutar" : "",
        recipe.text("configure_cmd_prefix") + recipe.text("configure_cmd", "./configure"),
        recipe.flag("configure_without_installdir") ? "" : prefix,
        type("--build=", "build_type"),
        type("--host=", "host_type"),
        recipe.text("configopts"),
    };
    command.removeAll(QString());
    const bool strict = recipe.text("unrecognized_configure_options", "error") == u"error";
    script.call("configure", {strict ? "configure_strictly" : "shell", command.join(' ')});
}

void make(BuildRecipe& recipe, Script& script, const QString& defaultTest = "make") {
    const QString jobs = recipe.cores() > 1 ? compose("-j %1", recipe.cores()) : QString();
    const QStringList targets = recipe.texts("build_cmd_targets");
    for (const QString& target : targets.isEmpty() ? QStringList{QString()} : targets)
        script.shell("build", {recipe.text("prebuildopts"), recipe.text("build_cmd", "make"),
                               target, jobs, recipe.text("buildopts")});

    const Value test = recipe.take("runtest");
    const QString command = recipe.text("test_cmd");
    const QStringList fragments{recipe.text("pretestopts"),
                                command.isEmpty() ? defaultTest : command,
                                test.isText() ? test.text : QString(), recipe.text("testopts")};
    if (test.isTruthy() || !command.isEmpty())
        script.shell("test", fragments);
}

void makeInstall(BuildRecipe& recipe, Script& script) {
    script.shell("install",
                 {recipe.text("preinstallopts"), recipe.text("install_cmd", "make install"),
                  recipe.text("installopts")});
}

void configureMake(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    configure(recipe, script);
    make(recipe, script);
    makeInstall(recipe, script);
}

bool dependsOn(const BuildRecipe& recipe, const QString& software) {
    return std::ranges::contains(recipe.easyconfig().dependencies, software, &Dependency::name);
}

/// Each value is a piece of shell.
Variables cmakeOptions(BuildRecipe& recipe) {
    const Value toolchainOptions = recipe.take("toolchainopts");
    QString type = isOn(toolchainOptions, "debug") ? "RelWithDebInfo" : "Release";
    if (isOn(toolchainOptions, "noopt"))
        type = "Debug";
    const QString below = recipe.text("install_target_subdir");
    Variables options{
        {"CMAKE_INSTALL_PREFIX",
         shellQuoted(recipe.installFolder() + (below.isEmpty() ? "" : '/' + below))},
        {"CMAKE_BUILD_TYPE", shellQuoted(recipe.text("build_type", type))},
        {"CMAKE_VERBOSE_MAKEFILE", "ON"},
        {"CMAKE_FIND_USE_PACKAGE_REGISTRY", "OFF"},
    };
    if (!recipe.easyconfig().sets("install_libdir") || recipe.flag("install_libdir"))
        options.append(
            {"CMAKE_INSTALL_LIBDIR:PATH", shellQuoted(recipe.text("install_libdir", "lib"))});
    if (isOn(toolchainOptions, "pic"))
        options.push_back({"CMAKE_POSITION_INDEPENDENT_CODE", "ON"});
    // Below these, CMake would put its state and settings in the system's /var and /etc.
    if (recipe.installFolder().startsWith(u"/opt") || recipe.installFolder().startsWith(u"/usr"))
        options.append({{"CMAKE_INSTALL_LOCALSTATEDIR", recipe.installFolder() + "/var"},
                        {"CMAKE_INSTALL_RUNSTATEDIR", recipe.installFolder() + "/var/run"},
                        {"CMAKE_INSTALL_SYSCONFDIR", recipe.installFolder() + "/etc"}});
    if (recipe.flag("abs_path_compilers"))
        options.append({{"CMAKE_C_COMPILER", R"sh("$(command -v "$CC")")sh"},
                        {"CMAKE_CXX_COMPILER", R"sh("$(command -v "$CXX")")sh"}});
    return options;
}

Variables cmakeDependencyOptions(BuildRecipe& recipe) {
    Variables options;
    if (dependsOn(recipe, "Python")) {
        for (const char* name : {"PYTHON_EXECUTABLE", "Python_EXECUTABLE", "Python3_EXECUTABLE"})
            options.push_back({name, R"("$EBROOTPYTHON/bin/python")"});
    }
    if (!recipe.flag("allow_system_boost") && dependsOn(recipe, "Boost"))
        options.append({{"BOOST_ROOT", R"("$EBROOTBOOST")"}, {"Boost_NO_SYSTEM_PATHS", "ON"}});
    if (dependsOn(recipe, "CUDA")) {
        const QString architectures = recipe.cudaCapabilities().join(';').remove('.');
        if (architectures.isEmpty())
            recipe.refuse("dependencies",
                          "A CMake build with CUDA needs cuda_compute_capabilities. Set it.");
        options.append({{"CMAKE_CUDA_HOST_COMPILER", R"sh("$(command -v "$CXX")")sh"},
                        {"CMAKE_CUDA_COMPILER", R"sh("$(command -v nvcc)")sh"},
                        {"CMAKE_CUDA_ARCHITECTURES", shellQuoted(architectures)}});
    }
    return options;
}

void cmakeMake(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    const QString given = recipe.text("configopts");
    QStringList command{recipe.text("preconfigopts"), recipe.text("configure_cmd", "cmake")};
    QStringList before;
    if (const QString generator = recipe.text("generator"); !generator.isEmpty())
        before << "-G" << shellQuoted(generator);
    for (const auto& [name, value] : cmakeOptions(recipe) + cmakeDependencyOptions(recipe)) {
        if (!given.contains("-D" + name.section(':', 0, 0) + '=') &&
            !given.contains("-D" + name + '='))
            before.append("-D" + name + '=' + value);
    }
    QStringList after;
    if (const Value shared = recipe.take("build_shared_libs"); !shared.isNone())
        after.append(shared.isTruthy() ? "-DBUILD_SHARED_LIBS=ON" : "-DBUILD_SHARED_LIBS=OFF");

    QString sources = ".";
    if (recipe.flag("separate_build_dir")) {
        const Value folder = recipe.take("separate_build_dir");
        script.call("prepare", {"work_in", folder.isText() ? folder.text : "easybuild_obj"});
        sources = "@START_DIR@";
    }
    if (const QString below = recipe.text("srcdir"); !below.isEmpty())
        sources = below.startsWith('/') ? below : sources + '/' + below;
    // A command of the recipe's own gets its own options and nothing else.
    command += command.last() == u"cmake"
                   ? before + QStringList{given} + after + QStringList{shellQuoted(sources)}
                   : QStringList{given} + after;
    script.call("configure", {"set_cmake_paths"});
    script.shell("configure", command);
    make(recipe, script,
         recipe.take("runtest").isBool() ? "ctest --no-tests=error --output-on-failure" : "make");
    makeInstall(recipe, script);
}

void makeCp(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    if (recipe.flag("with_configure"))
        configure(recipe, script);
    make(recipe, script);
    recipe.pass({"preconfigopts", "configopts", "preinstallopts", "installopts"});
    if (!recipe.easyconfig().sets("files_to_copy"))
        recipe.refuse("easyblock", "MakeCp needs files_to_copy.", "missing-parameter");

    for (const Value& entry : recipe.take("files_to_copy").asList()) {
        const bool intoFolder = entry.at(0).isSequence() && entry.at(1).isText();
        const QString folder = intoFolder ? entry.at(1).text : QString();
        if (!intoFolder && !entry.isText())
            recipe.refuse("files_to_copy", "Each entry is a pattern, or ([patterns], 'folder').",
                          "bad-value");
        for (const Value& pattern : intoFolder ? entry.at(0).items : QList{entry}) {
            const QString renamed = pattern.at(1).text;
            if ((folder + '/' + renamed).split('/').contains(".."))
                recipe.refuse("files_to_copy", "A destination must stay inside the install folder.",
                              "unsafe-name");
            script.call("install", {"copy_files", pattern.texts().value(0), folder, renamed});
        }
    }
}

void binary(BuildRecipe& recipe, Job& job, Script& script) {
    const QStringList commands = recipe.texts("install_cmd") + recipe.texts("install_cmds");
    for (const QString& command : commands)
        script.shell("install",
                     {recipe.text("preinstallopts"), command, recipe.text("installopts")});
    if (commands.isEmpty())
        script.call("install", {"copy_tree", ""});
    recipe.pass({"preinstallopts", "installopts"});
    const bool ownPaths = recipe.easyconfig().sets("prepend_to_path");
    job.module.paths.append({"PATH",
                             ownPaths ? recipe.texts("prepend_to_path") : QStringList{QString()},
                             SearchPath::Needs::TopLevelFiles});
}

void tarball(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    QStringList commands = recipe.text("preinstallopts").split("&&")
                           << recipe.text("preinstall_cmd");
    commands.removeIf([](const QString& command) { return command.trimmed().isEmpty(); });
    if (!commands.isEmpty())
        script.shell("install", {commands.join("&&")});
    const QString type = recipe.text("install_type", "merge");
    if (type != u"merge" && type != u"subdir")
        recipe.refuse("install_type", "install_type is 'merge', 'subdir' or None.", "bad-value");
    script.call("install",
                {"copy_tree", type == u"subdir" ? recipe.identity().name.toLower() : QString()});
}

void bundle(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    for (const auto& [parameter, start] :
         {std::pair{"altroot", "EBROOT"}, {"altversion", "EBVERSION"}}) {
        if (const QString other = recipe.text(parameter); !other.isEmpty())
            script.call("install",
                        {"copy_module_variable", start + variableName(recipe.identity().name),
                         start + variableName(other)});
    }
}

void moduleRC(BuildRecipe& recipe, Job& job, Script& /*script*/) {
    const QList<Dependency>& dependencies = recipe.easyconfig().dependencies;
    const Identity& identity = recipe.identity();
    if (dependencies.size() != 1 || dependencies.first().name != identity.name ||
        dependencies.first().isForBuild())
        return recipe.refuse(
            "dependencies",
            compose("A ModuleRC recipe has one dependency: another version of %1.", identity.name),
            "bad-value");
    const bool checked = !recipe.easyconfig().sets("check_version") || recipe.flag("check_version");
    if (checked && identity.version != u"default" &&
        !dependencies.first().version.startsWith(identity.version))
        recipe.refuse("version",
                      compose("%1 is not the start of %2. Change it, or set check_version = False.",
                              identity.version, dependencies.first().version),
                      "bad-value");
    job.module.standsFor = job.module.loads.last();
}

void systemCompiler(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    const Identity& identity = recipe.identity();
    if (identity.name != u"GCC" && identity.name != u"GCCcore")
        recipe.refuse("name", compose("Cairn finds only GCC and GCCcore on the system, and not %1. "
                                      "Install this one with eb.",
                                      identity.name));
    script.call("install", {"adopt_system_gcc", variableName(identity.name), identity.version});
}

} // namespace

const QList<Easyblock>& Easyblock::all() {
    static const QList<Easyblock> easyblocks{
        {"ConfigureMake", Kind::Compiled, configureMake},
        {"CMakeMake", Kind::Compiled, cmakeMake},
        {"MakeCp", Kind::Compiled, makeCp},
        {"Binary", Kind::Copied, binary},
        {"Tarball", Kind::Copied, tarball},
        {"Bundle", Kind::Empty, bundle},
        {"Toolchain", Kind::Empty, bundle},
        {"ModuleRC", Kind::Empty, moduleRC},
        {"SystemCompiler", Kind::Empty, systemCompiler},
        {"SystemCompilerGCC", Kind::Empty, systemCompiler},
    };
    return easyblocks;
}

} // namespace cairn::easybuild
