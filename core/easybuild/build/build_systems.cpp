#include "core/easybuild/build/build_systems.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/compilers.h"
#include "core/easybuild/site/settings.h"

namespace cairn::easybuild {
namespace {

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
    if (recipe.dependsOn("Python")) {
        for (const char* name : {"PYTHON_EXECUTABLE", "Python_EXECUTABLE", "Python3_EXECUTABLE"})
            options.push_back({name, R"("$EBROOTPYTHON/bin/python")"});
    }
    if (!recipe.flag("allow_system_boost") && recipe.dependsOn("Boost"))
        options.append({{"BOOST_ROOT", R"("$EBROOTBOOST")"}, {"Boost_NO_SYSTEM_PATHS", "ON"}});
    if (recipe.dependsOn("CUDA")) {
        const QString architectures = recipe.cudaCapabilities().join(';').remove('.');
        if (architectures.isEmpty())
            recipe.refuseForCapabilities("dependencies");
        options.append({{"CMAKE_CUDA_HOST_COMPILER", R"sh("$(command -v "$CXX")")sh"},
                        {"CMAKE_CUDA_COMPILER", R"sh("$(command -v nvcc)")sh"},
                        {"CMAKE_CUDA_ARCHITECTURES", shellQuoted(architectures)}});
    }
    return options;
}

QString mesonOptimisation(BuildRecipe& recipe) {
    if (const QString type = recipe.text("build_type"); !type.isEmpty())
        return "--buildtype=" + shellQuoted(type);
    const Value options = recipe.take("toolchainopts");
    const QString debug = isOn(options, "debug") ? " --debug" : "";
    for (const auto& [option, level] : {std::pair{"noopt", 0}, {"lowopt", 1}, {"opt", 3}}) {
        if (isOn(options, option))
            return compose("--optimization=%1%2", level, debug);
    }
    return "--optimization=2" + debug;
}

} // namespace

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
    const QString usual = majorVersionOf(recipe.site()) >= 5 ? "error" : "warn";
    const bool strict = recipe.text("unrecognized_configure_options", usual) == u"error";
    script.call("configure", {strict ? "configure_strictly" : "shell", command.join(' ')});
}

void configureWithCMake(BuildRecipe& recipe, Script& script, const QString& usualGenerator) {
    const QString given = recipe.text("configopts");
    QStringList command{recipe.text("preconfigopts"), recipe.text("configure_cmd", "cmake")};
    QStringList before;
    if (const QString generator = recipe.text("generator", usualGenerator); !generator.isEmpty())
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
}

void configureWithMeson(BuildRecipe& recipe, Script& script) {
    for (const char* tool : {"Meson", "Ninja"}) {
        if (!findBy(recipe.easyconfig().dependencies, &Dependency::name, tool))
            recipe.refuse("easyblock",
                          compose("MesonNinja needs %1 among the builddependencies.", tool),
                          "missing-parameter");
    }
    if (recipe.flag("separate_build_dir"))
        script.call("prepare", {"work_in", "easybuild_obj"});
    const QString command = recipe.text("configure_cmd", "meson");
    const QString given = recipe.text("configopts");
    const bool placesLibraries = given.contains(u"-Dlibdir") || given.contains(u"--libdir");
    script.shell("configure",
                 {recipe.text("preconfigopts"), command == u"meson" ? "meson setup" : command,
                  "--prefix " + recipe.installFolder(), mesonOptimisation(recipe), given,
                  placesLibraries ? "" : "-Dlibdir=lib",
                  recipe.flag("ndebug") ? "-Db_ndebug=true" : "-Db_ndebug=false",
                  recipe.text("build_dir", "@START_DIR@")});
}

void make(BuildRecipe& recipe, Script& script) {
    const QString jobs = recipe.cores() > 1 ? compose("-j %1", recipe.cores()) : QString();
    const QStringList targets = recipe.texts("build_cmd_targets");
    const QStringList goals = targets.isEmpty() ? QStringList{QString()} : targets;
    for (const QString& target : goals)
        script.shell("build", {recipe.text("prebuildopts"), recipe.text("build_cmd", "make"),
                               target, jobs, recipe.text("buildopts")});
}

void test(BuildRecipe& recipe, Script& script, const QString& usualCommand) {
    const Value target = recipe.take("runtest");
    const QString command = recipe.text("test_cmd");
    const QStringList fragments{recipe.text("pretestopts"),
                                command.isEmpty() ? usualCommand : command,
                                target.isText() ? target.text : QString(), recipe.text("testopts")};
    if (target.isTruthy() || !command.isEmpty())
        script.shell("test", fragments);
}

void makeInstall(BuildRecipe& recipe, Script& script) {
    script.shell("install",
                 {recipe.text("preinstallopts"), recipe.text("install_cmd", "make install"),
                  recipe.text("installopts")});
}

void buildAndInstallWithNinja(BuildRecipe& recipe, Script& script) {
    const QString jobs = compose("-j %1", recipe.cores());
    script.shell("build", {recipe.text("prebuildopts"), recipe.text("build_cmd", "ninja"), "-v",
                           jobs, recipe.text("buildopts")});
    script.shell("install", {recipe.text("preinstallopts"), recipe.text("install_cmd", "ninja"),
                             jobs, recipe.text("installopts"), "install"});
}

} // namespace cairn::easybuild
