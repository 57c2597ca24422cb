#include "core/easybuild/build/compilers.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/library_variables.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/site/settings.h"
#include "core/yaml/yaml.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

const YamlNode& compilerTable() {
    static const YamlNode root = YamlFile::table("easybuild/compilers.yaml");
    return root;
}

QStringList flagsThatAreOn(const YamlNode& flags, const Value& options) {
    QStringList found;
    for (const auto& [name, flag] : std::views::zip(flags.keys, flags.items)) {
        if (isOn(options, name.text))
            found.append(flag.text);
    }
    return found;
}

QString oneOf(const YamlNode& flags, const Value& options) {
    return flagsThatAreOn(flags, options).value(0, flags.items.last().text);
}

QString joined(const QStringList& flags) {
    return flags.join(' ').simplified();
}

QString withDash(const QString& flags) {
    return flags.isEmpty() || flags.startsWith('-') ? flags : '-' + flags;
}

QString architectureFlags(const YamlNode& compiler, const Value& options,
                          const BuildRecipe& recipe) {
    const QString& architecture = recipe.context().host.architecture;
    if (options["optarch"].isText())
        return withDash(options["optarch"].text);
    // Only a plain GENERIC holds for a recipe that has turned optarch off.
    if (!isOn(options, "optarch") && recipe.site()["optarch"] != u"GENERIC")
        return {};
    const bool isCore = recipe.identity().toolchain.name == u"GCCcore";
    const auto forHost =
        optarchFor(isCore ? QStringList{"GCCcore", "GCC"} : QStringList{"GCC"}, recipe.site());
    if (!forHost)
        return compiler["native"][architecture].text;
    return forHost == u"GENERIC" ? compiler["generic"][architecture].text : withDash(*forHost);
}

/// False if a site has given a known name to a toolchain over another compiler.
bool hasUsualCompiler(const BuildRecipe& recipe, const ToolchainKind& kind) {
    const auto isOther = [&](const Toolchain& level) {
        const ToolchainKind* lower = ToolchainKind::named(level.name);
        return lower && lower->compiler != kind.compiler;
    };
    return std::ranges::none_of(recipe.loader().hierarchy(recipe.identity().toolchain), isOther);
}

QString optimisation(const YamlNode& compiler, const Value& options, const BuildRecipe& recipe) {
    QStringList flags = oneOf(compiler["optimisation"], options).split(' ');
    if (options.has("vectorize")) {
        flags.removeAll(compiler["vectorize"]["on"].text);
        flags.append(compiler["vectorize"][isOn(options, "vectorize") ? "on" : "off"].text);
    }
    flags += flagsThatAreOn(compiler["optimising_flags"], options);
    return joined(flags << architectureFlags(compiler, options, recipe));
}

Variables commandsOf(const YamlNode& compiler, const ToolchainKind& kind, const Value& options) {
    Variables variables;
    const YamlNode& commands = compiler["commands"];
    for (const YamlNode& key : commands.keys) {
        const QString language = key.text == u"CC" && isOn(options, "cciscxx") ? "CXX" : key.text;
        const QString plain = commands[language].text;
        const QString wrapper = compilerTable()["mpi_wrappers"][language].text;
        const bool mpi = !kind.mpi.isEmpty();
        variables.append({key.text, mpi && isOn(options, "usempi") ? wrapper : plain});
        if (mpi)
            variables.append({{"MPI" + key.text, wrapper}, {key.text + "_SEQ", plain}});
    }
    return variables;
}

Variables flagsOf(const YamlNode& compiler, const Value& options, const BuildRecipe& recipe) {
    const QString speed = optimisation(compiler, options, recipe);
    const QString precision = oneOf(compiler["precision"], options);
    const QStringList common =
        QStringList{speed, precision} + flagsThatAreOn(compiler["flags"], options);
    const QStringList forC{options["cstd"].isTruthy() ? "-std=" + options["cstd"].text : QString()};
    const QStringList forFortran = flagsThatAreOn(compiler["fortran_flags"], options);

    Variables variables{{"OPTFLAGS", speed},
                        {"PRECFLAGS", precision},
                        {"LIBS", "-lm -lpthread"},
                        {"FLIBS", "-lgfortran"}};
    for (const QString name : {"CFLAGS", "CXXFLAGS", "FFLAGS", "FCFLAGS", "F90FLAGS"}) {
        const QStringList extra{options["extra_" + name.toLower()].text};
        variables.append(
            {name, joined(common + (name.startsWith('C') ? forC : forFortran) + extra)});
    }
    return variables;
}

void refuseForeignOptions(BuildRecipe& recipe, const Value& options) {
    for (const char* name : {"cuda_gencode", "packed-linker-options", "search-path-cpp-headers",
                             "search-path-linker"}) {
        if (options[name].isTruthy())
            recipe.refuse("toolchainopts",
                          compose("Cairn cannot honour the toolchain option %1.", name));
    }
}

} // namespace

bool isOn(const Value& options, const QString& name) {
    const ToolchainOption* option = ToolchainOption::named(name);
    return options.has(name) ? options[name].isTruthy() : option && option->onByDefault;
}

Variables compilerCommands(const BuildRecipe& recipe) {
    const ToolchainKind* kind = ToolchainKind::named(recipe.identity().toolchain.name);
    return commandsOf(compilerTable()["compilers"][kind->compiler], {},
                      recipe.easyconfig().raw("toolchainopts"));
}

void addCompilers(BuildRecipe& recipe, bool compiles, Script& script) {
    const Value options = recipe.take("toolchainopts");
    const Toolchain& toolchain = recipe.identity().toolchain;
    const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
    const YamlNode& compiler = compilerTable()["compilers"][kind ? kind->compiler : QString()];

    Variables variables;
    if (toolchain.isSystem()) {
        variables = {{"CC", "gcc"}, {"CXX", "g++"}};
    } else if (kind && compiler.isMapping() && hasUsualCompiler(recipe, *kind)) {
        refuseForeignOptions(recipe, options);
        variables = commandsOf(compiler, *kind, options) + flagsOf(compiler, options, recipe);
        script.call("prepare", {"set_search_flags"});
        if (compiles)
            addLibraryVariables(recipe, *kind, script);
    } else if (compiles) {
        recipe.refuse("toolchain",
                      compose("Cairn does not compile with the toolchain %1.", toolchain.name));
    }
    for (const auto& [name, value] : std::as_const(variables))
        script.call("prepare", {"set_variable", name, value});
    for (const QString& name : recipe.texts("unwanted_env_vars"))
        script.call("prepare", {"unset", "-v", "--", name});
    if (isOn(options, "rpath") && isEnabled("rpath", recipe.site()))
        script.call("prepare", {"link_with_rpath"});
}

} // namespace cairn::easybuild
