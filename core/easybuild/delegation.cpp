#include "core/easybuild/delegation.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/hierarchy.h"
#include "core/easybuild/native_build.h"
#include "core/easybuild/parameters.h"
#include "core/easybuild/parts.h"
#include "core/easybuild/sources.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <ranges>

namespace cairn::easybuild {
namespace {

/// Python does not expect a byte order mark in text that it is handed.
QByteArray readableByEb(const QByteArray& bytes) {
    return bytes.mid(byteOrderMarkSize(bytes));
}

QString optionFor(const QString& name, const QString& value) {
    if (value == u"True" || value == u"False")
        return (value == u"True" ? "--" : "--disable-") + name;
    return "--" + name + '=' + value;
}

/// Both roots are named, since a site's own would win over a plain --installpath.
QStringList sharedOptions(const SiteEasyBuild& site, const HostSettings& host) {
    QStringList options;
    for (const auto& [name, value] : site.given.asKeyValueRange()) {
        if (name != u"robot")
            options.append(optionFor(name, value));
    }
    return options << "--installpath=" + host.prefix
                   << "--installpath-software=" + host.softwareRoot()
                   << "--installpath-modules=" + host.moduleRoot() << "--output-style=no_color";
}

/// A shell function, since the host's `eb` is a command line, and recipes may read variables.
QString ebFunction(const SiteEasyBuild& site, const HostSettings& host,
                   const QStringList& options) {
    QString variables;
    for (const auto& [name, value] : site.variables.asKeyValueRange())
        variables += name + '=' + shellQuoted(value) + ' ';
    return compose("site_eb() {\n    %1%2 \"$@\" \\\n        %3\n}\n", variables, host.eb,
                   mapped(options, shellQuoted).join(" \\\n        "));
}

/// A hook may ask for a recipe that only the site's own path has.
QString furtherRobotPaths(const SiteEasyBuild& site) {
    return site["hooks"].isEmpty() ? QString() : ':' + site.listOf("robot-paths").join(':');
}

QString sourcePath(const BuildRecipe& recipe) {
    const HostSettings& host = recipe.host();
    QStringList folders = QStringList{host.prefix + "/sources"} + host.sourceFolders;
    if (const RecipeFile& file = recipe.easyconfig().file;
        file.isOnDisk() && host.isHere() && !host.usesSlurm())
        folders.append(file.id().section('/', 0, -2));
    return filtered(folders, [](const QString& folder) { return !folder.contains(':'); }).join(':');
}

QByteArray scriptFor(BuildRecipe& recipe, const Job& job) {
    const SiteEasyBuild& site = recipe.site();
    QStringList options = sharedOptions(site, recipe.host());
    options << "--buildpath=" + recipe.scratchFolder() + "/work"
            << "--repositorypath=" + recipe.archiveRoot()
            << compose("--parallel=%1", recipe.cores());
    if (site["tmpdir"].isEmpty())
        options << "--tmpdir=" + recipe.scratchFolder() + "/tmp";
    if (job.module.name.contains(u"/."))
        options << "--hidden";
    return compose("#!/usr/bin/env bash\n# Has eb build %1: bash build.sh software\n\n"
                   "recipe=%2\nrobot_paths=%3\nsource_path=%4\n%5\n"
                   "[[ $0 != */* ]] || cd \"${0%/*}\" || exit\nsource ./eb.sh\n\"step_$1\"\n",
                   job.module.name.simplified(), shellQuoted(recipe.identity().fileName()),
                   shellQuoted(furtherRobotPaths(site)), shellQuoted(sourcePath(recipe)),
                   ebFunction(site, recipe.host(), options))
        .toUtf8();
}

/// The software and then each extension, so that an attempt can keep those that have not changed.
QList<Step> stepsFor(BuildRecipe& recipe, const Job& job) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    const Value& extensions = easyconfig.raw("exts_list");
    if (extensions.items.isEmpty())
        return {};
    Files others = job.files;
    others.remove("recipe.eb");
    QList<QByteArray> contents =
        mapped(extensions.items, [](const Value& v) { return jsonLine({{"entry", v.encode()}}); });
    for (const Part& part : partsOf(easyconfig, recipe.context().host)) {
        for (const Value& patch : part.parameter == u"exts_list" ? part.patches : QList<Value>())
            contents[part.index] += others.take("files/" + patchName(patch));
    }
    QCryptographicHash sofar(QCryptographicHash::Sha1);
    sofar.addData(digestOf(others, {}));
    for (const QString& name : mapped(easyconfig.written, parameters::canonical)) {
        if (name != u"exts_list" && !name.startsWith(u"sanity_check_"))
            sofar.addData(jsonLine({{name, easyconfig.raw(name).encode()}}));
    }
    // Installed in parallel, they finish in no order, so none counts unless all are the same.
    if (recipe.site().isOn("parallel-extensions-install"))
        sofar.addData(contents.join());
    QList<Step> steps{{"software", sofar.result().toHex(), "software"}};
    for (const auto& [extension, content] : std::views::zip(extensions.items, contents)) {
        const QString name =
            compose("%1 %2", steps.size(), recipe.expand(extension.texts().value(0)));
        sofar.addData(content);
        steps.append({name, sofar.result().toHex(), name});
    }
    const QString key = sofar.result().toHex();
    return steps << Step{"finish", key, "software"} << Step{"sanity check", key, "sanity check"};
}

void requireEula(BuildRecipe& recipe) {
    const QString licence = parameters::eulaOf(recipe.easyconfig().easyblock());
    const auto accepts = [&](const QString& pattern) {
        return pattern == licence || licence.indexOf(QRegularExpression(pattern)) == 0;
    };
    if (!licence.isEmpty() && !recipe.flag("accept_eula") &&
        std::ranges::none_of(recipe.site().listOf("accept-eula-for"), accepts))
        recipe.refuse("name",
                      compose("The licence of %1 has to be accepted. Read it, and then add %1 to "
                              "the host's accept_eula_for.",
                              licence),
                      "eula");
}

bool namesCapabilities(const Value& value) {
    static const QRegularExpression use(R"((?<!%)%\(cuda_(cc|compute|int|sm)_)");
    return value.text.contains(use) || std::ranges::any_of(value.items, namesCapabilities);
}

void requireCapabilities(BuildRecipe& recipe) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    if (!recipe.cudaCapabilities().isEmpty())
        return;
    const QString message = compose("%1 is built for particular GPUs. Set "
                                    "cuda_compute_capabilities for the host.",
                                    easyconfig.identity.name);
    for (const QString& written : easyconfig.written) {
        if (const QString name = parameters::canonical(written);
            namesCapabilities(easyconfig.raw(name)))
            return recipe.refuse(name, message, "undefined-template");
    }
    if (parameters::needsCudaCapabilities(easyconfig.easyblock()) && recipe.dependsOn("CUDA"))
        recipe.refuse("dependencies", message, "undefined-template");
}

bool mayDifferFromEb(const Graph& graph, const SiteEasyBuild& site) {
    const QString scheme = "module-naming-scheme";
    const auto unplaced = [](const Node& node) { return node.file && node.level.isEmpty(); };
    return !site["hooks"].isEmpty() ||
           (!site[scheme].isEmpty() && treatmentOf(scheme, site[scheme]) == Treatment::Delegated) ||
           (site.isHierarchical() && std::ranges::any_of(graph.nodes, unplaced));
}

} // namespace

QString reasonToDelegate(BuildRecipe& recipe) {
    if (recipe.host().delegateAll)
        return "The host is set to leave everything to eb.";
    const EbSettings settings = recipe.site().all();
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        if (treatmentOf(name, value) == Treatment::Delegated)
            return compose("Only eb can honour its setting %1.", name);
    }
    const Toolchain& toolchain = recipe.identity().toolchain;
    if (recipe.site().isHierarchical() && !levelOf(toolchain, recipe.library()))
        return compose("Only eb knows the place of %1 in a hierarchy.", toolchain.name);
    return {};
}

void delegate(BuildRecipe& recipe, const Problem& reason, Job& job) {
    job.builder = "eb";
    job.delegation.reason = reason.message;
    job.native = !recipe.identity().toolchain.isSystem() && recipe.site()["optarch"].isEmpty();
    job.files["build.sh"] = scriptFor(recipe, job);
    job.steps = stepsFor(recipe, job);
    static const QByteArray steps = resource("easybuild/eb.sh");
    job.files["eb.sh"] = steps;
    job.files["files/" + recipe.identity().fileName()] = readableByEb(job.files["recipe.eb"]);
    if (const auto listed =
            recipe.context().source->read(recipe.easyconfig().file.sibling("checksums.json")))
        job.files["files/checksums.json"] = *listed;
    requireEula(recipe);
    requireCapabilities(recipe);
    if (recipe.site().present)
        return;
    const QString& fault = recipe.site().fault;
    job.refusals.append(
        {.code = "no-eb",
         .message = fault.isEmpty() ? "The host has no eb, and these need it. Install EasyBuild "
                                      "there (pip install easybuild), or load it in a set-up line."
                                    : "The host's eb fails, and these need it. It says: " + fault,
         .related = {{reason.location, job.module.name + ": " + reason.message}}});
}

void briefEb(QList<Job>& jobs, const Graph& graph, const HostSettings& host, Library& library) {
    const SiteEasyBuild& site = library.context().host.easybuild;
    const auto isDelegated = [](const Job& job) { return job.delegation.isWanted(); };
    if (!site.present || std::ranges::none_of(jobs, isDelegated))
        return;
    Files recipes;
    for (const Job& job : std::as_const(jobs))
        recipes[job.id + ".eb"] = readableByEb(job.files["recipe.eb"]);
    // eb also reads the toolchains in between, even those that nothing is built with.
    for (const Node& node :
         filtered(graph.nodes, [](const Node& n) { return n.file.has_value(); })) {
        library.lighten();
        for (const Toolchain& level :
             library.hierarchy(library.load(*node.file).identity.toolchain)) {
            const Match match = library.match(level);
            if (const QString name = match.identity.fileName();
                match.file && !recipes.contains(name))
                recipes[name] =
                    readableByEb(library.context().source->read(*match.file).value_or(""));
        }
    }
    const QString rehearsal = compose("%1site_eb --robot --dry-run --robot-paths=\"$PWD\"%2 \"$@\"",
                                      ebFunction(site, host, sharedOptions(site, host)),
                                      shellQuoted(furtherRobotPaths(site)));
    const bool mayDiffer = mayDifferFromEb(graph, site);
    for (Job& job : jobs | std::views::filter(isDelegated)) {
        job.delegation.recipes = recipes;
        job.delegation.rehearsal = mayDiffer ? rehearsal : QString();
    }
}

} // namespace cairn::easybuild
