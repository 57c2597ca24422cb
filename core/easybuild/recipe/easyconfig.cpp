#include "core/easybuild/recipe/easyconfig.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/recipe/dependency_lists.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/site/settings.h"

namespace cairn::easybuild {
namespace {

Failure failureOf(const Value& error, const RecipeFile& file) {
    const Location location{
        file.id(), {}, error["line"].text.toInt(), error["column"].text.toInt()};
    return {{error["code"].text, error["message"].text, location}, error["name"].text};
}

} // namespace

Value forArchitecture(const Value& value, const QString& architecture) {
    if (!value.isDict())
        return value;
    const QString key = "arch=" + architecture;
    return value.has(key) ? value[key] : value["arch=*"];
}

Easyconfig Easyconfig::from(const RecipeFile& file, const Result<Value>& answer,
                            const HostFacts& host, const QJsonObject& hooked,
                            const std::function<QList<Dependency>(const Toolchain&)>& ofToolchain) {
    Easyconfig recipe;
    recipe.file = file;
    if (!answer) {
        recipe.failure = {answer.error(), {}};
    } else {
        if (const Value& error = (*answer)["error"]; error.isDict())
            recipe.failure = failureOf(error, file);
        recipe.readsEnvironment = (*answer)["reads_environment"].isTruthy();
        recipe.asksCommand = (*answer)["asks_command"].isTruthy();
        recipe.isPure = (*answer)["is_pure"].isTruthy();
        const Value& values = (*answer)["parameters"];
        recipe.written = mapped(values.keys, &Value::text);
        recipe.m_parameters = mapped(recipe.written, parameters::canonical);
        recipe.m_values = values.items;
    }
    for (const QString& parameter : parameters::dictionaries()) {
        if (recipe.raw(parameter).isTruthy() && !recipe.raw(parameter).isDict())
            recipe.faults.append(
                {compose("%1 must be a dictionary: {'key': value}.", parameter), parameter});
    }
    recipe.readIdentity();
    readDependencies(recipe, host.architecture);
    if (!hooked.isEmpty())
        recipe.takeHooked(hooked, host.architecture);
    recipe.setTemplates(host, ofToolchain(recipe.identity.toolchain));
    recipe.expandNames();
    return recipe;
}

const Value& Easyconfig::raw(const QString& parameter) const {
    static const Value none;
    const qsizetype place = m_parameters.lastIndexOf(parameter); // It may be set by two names.
    return place < 0 ? none : m_values[place];
}

QString Easyconfig::easyblock() const {
    if (raw("easyblock").isTruthy())
        return raw("easyblock").text;
    QString name = identity.name;
    return "EB_" + name.replace('_', "_underscore_")
                       .replace('-', "_minus_")
                       .replace('+', "_plus_")
                       .replace('.', "_period_");
}

bool Easyconfig::isReadable() const {
    return !failure && faults.isEmpty() && sets("name") && sets("version") && sets("toolchain");
}

void Easyconfig::readIdentity() {
    const auto textOf = [&](const QString& parameter, bool mayBeEmpty) {
        const Value& value = raw(parameter);
        const bool empty = !value.isTruthy();
        if (sets(parameter) && (empty ? !mayBeEmpty : !value.isText()))
            faults.append(
                {compose(empty ? "%1 must not be empty." : "%1 must be text in quotes.", parameter),
                 parameter});
        return empty ? QString() : value.text;
    };
    identity.name = textOf("name", false);
    identity.version = textOf("version", false);
    identity.prefix = textOf("versionprefix", true);
    identity.suffix = textOf("versionsuffix", true);
    if (identity.name.isEmpty())
        identity.name = file.name().section(".eb", 0, 0);

    const auto toolchain =
        raw("toolchain").isBool() ? std::nullopt : Toolchain::from(raw("toolchain"));
    identity.toolchain = toolchain.value_or(Toolchain());
    if (!toolchain && sets("toolchain"))
        faults.push_back(
            {"toolchain must be SYSTEM or {'name': '…', 'version': '…'}.", "toolchain"});
}

void Easyconfig::takeHooked(const QJsonObject& hooked, const QString& architecture) {
    Easyconfig changed;
    changed.m_parameters = hooked.keys();
    changed.m_values = mapped(hooked, Value::decode);
    readDependencies(changed, architecture);
    applyHooks(dependencies, changed.dependencies);
}

void Easyconfig::setTemplates(const HostFacts& host, const QList<Dependency>& ofToolchain) {
    templates.setSoftware(identity.name, identity.version);
    templates.set("versionprefix", identity.prefix);
    templates.set("versionsuffix", identity.suffix);
    templates.set("toolchain_name", identity.toolchain.name);
    templates.set("toolchain_version", identity.toolchain.version);
    templates.set("module_name", module());
    for (const char* account : {"github_account", "bitbucket_account"})
        templates.set(account, sets(account) ? raw(account).text : "%(namelower)s");
    templates.set("arch", host.architecture);
    templates.set("rpath_enabled", isEnabled("rpath", siteOf(host)) ? "true" : "false");
    templates.set("software_commit", {});
    templates.set("sysroot", {});

    const auto setDependency = [&](const Dependency& dependency) {
        if (!dependency.external)
            return templates.setDependency(dependency.name, dependency.version);
        // A module may stand for several pieces of software, and eb takes the first.
        const auto metadata = metadataOf(dependency.name, siteOf(host));
        const QString version = metadata.value("version", dependency.name.section('/', 1));
        if (metadata.contains("name") && !version.isEmpty())
            templates.setDependency(metadata["name"].section(',', 0, 0),
                                    version.section(',', 0, 0));
    };
    // The last value wins: build dependencies override runtime dependencies, and the toolchain's
    // dependencies override both.
    for (const char* parameter : {"dependencies", "builddependencies"}) {
        for (const Dependency& dependency : std::as_const(dependencies)) {
            if (dependency.parameter == parameter)
                setDependency(dependency);
        }
    }
    for (const Dependency& dependency : ofToolchain)
        setDependency(dependency);
}

void Easyconfig::expandNames() {
    for (QString* part : {&identity.name, &identity.version, &identity.prefix, &identity.suffix,
                          &identity.toolchain.version})
        *part = templates.expand(*part);
    for (Dependency& dependency : dependencies) {
        for (QString* part : {&dependency.name, &dependency.version, &dependency.suffix})
            *part = templates.expand(*part);
        if (dependency.toolchain)
            dependency.toolchain = {templates.expand(dependency.toolchain->name),
                                    templates.expand(dependency.toolchain->version)};
    }
}

} // namespace cairn::easybuild
