#include "core/easybuild/build/module_file.h"

#include "core/base/json.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <ranges>

namespace cairn::easybuild {
namespace {

using enum SearchPath::Needs;

QList<SearchPath> usualPaths() {
    return {
        {"ACLOCAL_PATH", {"share/aclocal"}},
        {"CLASSPATH", {"*.jar"}},
        {"CMAKE_LIBRARY_PATH", {"lib64"}},
        {"CMAKE_PREFIX_PATH", {""}},
        {"CPATH", {"include"}},
        {"GI_TYPELIB_PATH", {"lib/girepository-*", "lib64/girepository-*"}},
        {"LD_LIBRARY_PATH", {"lib", "lib64"}, TopLevelFiles},
        {"LIBRARY_PATH", {"lib", "lib64"}, TopLevelFiles},
        {"MANPATH", {"man", "share/man"}},
        {"PATH", {"bin", "sbin"}, TopLevelFiles},
        {"PKG_CONFIG_PATH", {"lib/pkgconfig", "lib64/pkgconfig", "share/pkgconfig"}},
        {"PYTHONPATH", {"lib/python*/site-packages"}},
        {"XDG_DATA_DIRS", {"share"}},
    };
}

void requireIdentifier(BuildRecipe& recipe, const QString& parameter, const QString& name) {
    static const QRegularExpression identifier(R"(^[A-Za-z_][A-Za-z0-9_]*\z)");
    if (!identifier.match(name).hasMatch())
        recipe.refuse(parameter,
                      compose("'%1' cannot be the name of an environment variable.", name),
                      "unsafe-name");
}

Variables pairsOf(BuildRecipe& recipe, const QString& parameter) {
    const Value values = recipe.take(parameter);
    Variables pairs;
    for (const auto& [name, written] : std::views::zip(values.keys, values.items)) {
        const bool hasOptions = parameter == u"modextravars" && written.has("value");
        const Value& value = hasOptions ? written["value"] : written;
        if (value.isDict() || !value.items.isEmpty())
            recipe.refuse(parameter, compose("The value of %1 must be text.", name.text),
                          "bad-value");
        pairs.append({name.text, value.text});
    }
    return pairs;
}

QList<SearchPath> extraPaths(BuildRecipe& recipe, const QString& parameter) {
    const Value extra = recipe.take(parameter);
    QList<SearchPath> paths;
    for (const auto& [name, value] : std::views::zip(extra.keys, extra.items)) {
        requireIdentifier(recipe, parameter, name.text);
        SearchPath path{name.text == u"CPP_HEADERS" ? "CPATH" : name.text,
                        (value.isDict() ? value["paths"] : value).texts()};
        path.prepend =
            value.has("prepend") ? value["prepend"].isTruthy() : parameter == u"modextrapaths";
        if (value.has("delimiter"))
            path.separator = value["delimiter"].text;
        if (value.has("var_type"))
            path.needs = value["var_type"].text.endsWith(u"FILES") ? AnyFiles : Nothing;
        paths.append(path);
    }
    return paths;
}

QString helpOf(BuildRecipe& recipe) {
    const Variables sections{{"description", "Description"},
                             {"usage", "Usage"},
                             {"examples", "Examples"},
                             {"citing", "Citing"},
                             {"homepage", "Homepage"},
                             {"docurls", "Documentation"},
                             {"docpaths", "Documentation in the install"},
                             {"site_contacts", "Site contact"},
                             {"upstream_contacts", "Upstream contact"}};
    QStringList parts;
    for (const auto& [parameter, title] : sections) {
        // Prose is no reason to refuse a build, so a template with no value stays as it is.
        recipe.pass({parameter});
        if (const QString text = recipe.easyconfig().value(parameter).texts().join('\n').trimmed();
            !text.isEmpty())
            parts.append(compose("%1\n%2\n%3", title, QString(title.size(), '='), text));
    }
    return parts.join("\n\n");
}

} // namespace

void describeModule(BuildRecipe& recipe, ModuleFile& module) {
    const Identity& identity = recipe.identity();
    module.category = recipe.text("moduleclass", "base");
    recipe.requirePlainName("moduleclass", module.category);
    module.help = helpOf(recipe);
    module.whatis = recipe.texts("whatis");
    if (module.whatis.isEmpty())
        module.whatis = {"Description: " + recipe.easyconfig().text("description").simplified(),
                         "Homepage: " + recipe.easyconfig().text("homepage")};
    if (!recipe.flag("moduleloadnoconflict"))
        module.conflicts = {identity.name};

    module.variables = {{"EBROOT" + variableName(identity.name), recipe.installFolder()},
                        {"EBVERSION" + variableName(identity.name), identity.version}};
    requireIdentifier(recipe, "name", module.variables.first().first);
    for (const auto& variable : pairsOf(recipe, "modextravars")) {
        requireIdentifier(recipe, "modextravars", variable.first);
        module.variables.append(variable);
    }
    module.paths = usualPaths() + extraPaths(recipe, "modextrapaths") +
                   extraPaths(recipe, "modextrapaths_append");
    recipe.pass({"allow_prepend_abs_path", "allow_append_abs_path"});

    module.aliases = pairsOf(recipe, "modaliases");
    for (const auto& alias : std::as_const(module.aliases))
        recipe.requirePlainName("modaliases", alias.first);
    module.loadMessage = recipe.text("modloadmsg");
    module.unloadMessage = recipe.text("modunloadmsg");
    module.luaFooter = recipe.text("modluafooter");
    module.tclFooter = recipe.text("modtclfooter");
}

QByteArray variableOptionsOf(const Easyconfig& recipe) {
    const Value& variables = recipe.raw("modextravars");
    if (variables.keys.isEmpty())
        return {};
    QStringList lookedUp;
    QStringList pushed;
    for (const auto& [key, value] : std::views::zip(variables.keys, variables.items)) {
        const QString name = recipe.templates.expand(key.text);
        if (!value.has("resolve_env_vars") || value["resolve_env_vars"].isTruthy())
            lookedUp.append(name);
        if (value["pushenv"].isTruthy())
            pushed.append(name);
    }
    return jsonLine({{"looked_up", jsonArray(lookedUp)}, {"pushed", jsonArray(pushed)}});
}

} // namespace cairn::easybuild
