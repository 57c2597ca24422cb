#include "core/easybuild/build/easyblocks.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/build_systems.h"
#include "core/easybuild/recipe/sources.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cairn::easybuild {
namespace {

void configureMake(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    configure(recipe, script);
    make(recipe, script);
    test(recipe, script, "make");
    makeInstall(recipe, script);
}

void testCMakeBuild(BuildRecipe& recipe, Script& script, const QString& tool) {
    test(recipe, script,
         recipe.take("runtest").isBool() ? "ctest --no-tests=error --output-on-failure" : tool);
}

void cmakeMake(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    configureWithCMake(recipe, script);
    make(recipe, script);
    testCMakeBuild(recipe, script, "make");
    makeInstall(recipe, script);
}

void cmakeNinja(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    configureWithCMake(recipe, script, "Ninja");
    buildAndInstallWithNinja(recipe, script);
    testCMakeBuild(recipe, script, "ninja");
}

void mesonNinja(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    configureWithMeson(recipe, script);
    buildAndInstallWithNinja(recipe, script);
    const QStringList command{recipe.text("pretestopts"), recipe.text("runtest"),
                              recipe.text("testopts")};
    if (recipe.flag("runtest"))
        script.shell("test", command);
}

void copyFiles(BuildRecipe& recipe, Script& script) {
    recipe.pass({"preconfigopts", "configopts", "preinstallopts", "installopts"});
    if (!recipe.easyconfig().sets("files_to_copy"))
        recipe.refuse("easyblock", recipe.easyconfig().easyblock() + " needs files_to_copy.",
                      "missing-parameter");

    for (const Value& entry : recipe.take("files_to_copy").asList()) {
        const bool intoFolder = entry.at(0).isSequence() && entry.at(1).isText();
        const QString folder = intoFolder ? entry.at(1).text : QString();
        if (!intoFolder && !entry.isText())
            recipe.refuse("files_to_copy", "Each entry is a pattern, or ([patterns], 'folder').",
                          "bad-value");
        const QList<Value> patterns = intoFolder ? entry.at(0).items : QList{entry};
        for (const Value& pattern : patterns) {
            const QString renamed = pattern.at(1).text;
            if ((folder + '/' + renamed).split('/').contains(".."))
                recipe.refuse("files_to_copy", "A destination must stay inside the install folder.",
                              "unsafe-name");
            script.call("install", {"copy_files", pattern.texts().value(0), folder, renamed});
        }
    }
}

void makeCp(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    if (recipe.flag("with_configure"))
        configure(recipe, script);
    make(recipe, script);
    test(recipe, script, "make");
    copyFiles(recipe, script);
}

void cmakeMakeCp(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    configureWithCMake(recipe, script);
    make(recipe, script);
    testCMakeBuild(recipe, script, "make");
    if (recipe.flag("separate_build_dir"))
        script.call("install", {"start_here"});
    copyFiles(recipe, script);
}

void cmdCp(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    if (recipe.flag("with_configure"))
        configure(recipe, script);
    QList<QStringList> rules = mapped(recipe.easyconfig().raw("cmds_map").items, &Value::texts);
    if (rules.isEmpty())
        rules = {{".*", "$CC $CFLAGS %(source)s -o %(target)s"}};
    recipe.pass({"cmds_map", "prebuildopts", "buildopts"});
    for (const Value& entry : recipe.take("sources").asList()) {
        const QString name = sourceName(entry).section('/', -1);
        const auto rule = std::ranges::find_if(rules, [&](const QStringList& pair) {
            return name.indexOf(QRegularExpression(recipe.expand(pair.value(0)))) == 0;
        });
        if (rule == rules.end())
            return recipe.refuse("cmds_map", compose("No pattern matches %1.", name), "bad-value");
        script.shell("build",
                     {recipe.expand(rule->value(1))
                          .replace("%(source)s", "\"$CAIRN_JOB\"/sources/" + shellQuoted(name))
                          .replace("%(target)s", shellQuoted(QFileInfo(name).completeBaseName()))});
    }
    test(recipe, script, "make");
    copyFiles(recipe, script);
}

void installBinaries(BuildRecipe& recipe, Job& job, Script& script, const QStringList& copy) {
    const QStringList commands = recipe.texts("install_cmd") + recipe.texts("install_cmds");
    for (const QString& command : commands)
        script.shell("install",
                     {recipe.text("preinstallopts"), command, recipe.text("installopts")});
    if (commands.isEmpty())
        script.call("install", copy);
    recipe.pass({"preinstallopts", "installopts"});
    const bool ownPaths = recipe.easyconfig().sets("prepend_to_path");
    job.module.paths.append({"PATH",
                             ownPaths ? recipe.texts("prepend_to_path") : QStringList{QString()},
                             SearchPath::Needs::TopLevelFiles});
}

void binary(BuildRecipe& recipe, Job& job, Script& script) {
    installBinaries(recipe, job, script, {"copy_tree", ""});
}

void packedBinary(BuildRecipe& recipe, Job& job, Script& script) {
    const bool commanded = recipe.flag("install_cmd") || recipe.flag("install_cmds");
    recipe.pass({"extract_sources"});
    if (commanded)
        script.call("install", {"leave_for_commands"});
    installBinaries(recipe, job, script, {"copy_unpacked"});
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

void moduleRC(BuildRecipe& recipe, Job& /*job*/, Script& /*script*/) {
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
}

void systemCompiler(BuildRecipe& recipe, Job& /*job*/, Script& script) {
    const Identity& identity = recipe.identity();
    if (identity.name != u"GCC" && identity.name != u"GCCcore")
        recipe.refuse("name", compose("Cairn finds only GCC and GCCcore on the system, and not %1.",
                                      identity.name));
    script.call("install", {"adopt_system_gcc", variableName(identity.name), identity.version});
}

} // namespace

const QList<Easyblock>& Easyblock::all() {
    static const QList<Easyblock> easyblocks{
        {"ConfigureMake", Kind::Compiled, configureMake},
        {"CMakeMake", Kind::Compiled, cmakeMake},
        {"CMakeNinja", Kind::Compiled, cmakeNinja},
        {"MesonNinja", Kind::Compiled, mesonNinja},
        {"MakeCp", Kind::Compiled, makeCp},
        {"CMakeMakeCp", Kind::Compiled, cmakeMakeCp},
        {"CmdCp", Kind::Compiled, cmdCp},
        {"PackedBinary", Kind::Copied, packedBinary},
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
