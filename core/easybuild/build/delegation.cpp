#include "core/easybuild/build/delegation.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/eb_command.h"
#include "core/easybuild/build/native_build.h"
#include "core/easybuild/build/obstacles.h"
#include "core/easybuild/recipe/parameters.h"
#include "core/easybuild/recipe/parts.h"
#include "core/easybuild/recipe/site_rules.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/resolve/entry_revisions.h"
#include "core/easybuild/resolve/hierarchy.h"
#include "core/easybuild/site/settings.h"
#include "core/model/scheduler.h"

#include <QCryptographicHash>

#include <ranges>

namespace cairn::easybuild {
namespace {

constexpr int ebsUsualMostCores = 16;

/// Finding a line takes a second pass over a recipe. In a larger graph, a note that nearly every
/// recipe gets names only the file.
constexpr qsizetype mostNodesWithLines = 100;

QString sourcePath(const BuildRecipe& recipe) {
    const HostSettings& host = recipe.host();
    QStringList folders = QStringList{host.tree.downloadRoot()} + host.tree.sourceFolders;
    if (const RecipeFile& file = recipe.easyconfig().file; file.isOnDisk() && jobsRunHere(host))
        folders.append(file.id().section('/', 0, -2));
    return filtered(folders, [](const QString& folder) { return !folder.contains(':'); }).join(':');
}

/// Sends the easyblocks of the commits and pull requests that the settings name, where a clone has
/// them. Returns the settings without those, since eb would download them once more.
SiteEasyBuild includeEasyblocks(BuildRecipe& recipe, Job& job) {
    SiteEasyBuild site = recipe.site();
    const RecipeSource& source = *recipe.context().source;
    for (const QString option : {"include-easyblocks-from-pr", "include-easyblocks-from-commit"}) {
        const auto named = RevisionOption::parse(option, site.given.value(option));
        if (!named)
            continue;
        Files files;
        bool areAllHere = true;
        for (const RevisionOption& one : *named) {
            const QList<Revision> revisions = one.find(source.revisions());
            if (revisions.isEmpty() && recipe.host().transport.offline)
                job.refusals.append({"missing-revision",
                                     compose("The host has no network, and no repository has %1 "
                                             "of %2.",
                                             one.toText(), one.project)});
            areAllHere = areAllHere && !revisions.isEmpty();
            if (!areAllHere)
                break;
            for (const RecipeFile& file : one.easyblocksIn(revisions.first(), source.revisions()))
                files["easyblocks/" + file.name()] = source.read(file).value_or("");
        }
        if (areAllHere) {
            job.files.insert(files);
            site.given.remove(option);
        }
    }
    return site;
}

QStringList optionsFor(BuildRecipe& recipe, const Job& job) {
    const SiteEasyBuild& site = recipe.site();
    QStringList options{"--buildpath=" + recipe.scratchFolder() + "/work",
                        "--repositorypath=" + recipe.archiveRoot(),
                        compose("--parallel=%1", recipe.cores())};
    if (recipe.cores() > ebsUsualMostCores && majorVersionOf(site) >= 5)
        options << compose("--max-parallel=%1", recipe.cores());
    // A data set has a root of its own in eb, which could be in production.
    if (recipe.easyconfig().sets("data_sources"))
        options << "--installpath-data=" + recipe.host().tree.softwareRoot();
    if (job.module.name.contains(u"/."))
        options << "--hidden";
    return options;
}

/// The modules that the site's settings would hide, and that are visible because the admin has
/// named them. eb asks for such a module by its hidden name.
QStringList hiddenTwinsOf(const Node& node, const Graph& graph, const BuildRecipe& recipe) {
    QStringList modules;
    for (const Edge& edge : node.edges) {
        const Node& needed = graph.nodes[edge.to];
        const char* setting = edge.kind == Edge::Kind::Toolchain ? "hide-toolchains" : "hide-deps";
        if (recipe.site().listOf(setting).contains(needed.name) && !needed.module.contains(u"/."))
            modules.append(needed.module);
    }
    return modules;
}

QByteArray scriptFor(BuildRecipe& recipe, const SiteEasyBuild& site, const QStringList& hiddenTwins,
                     const Job& job) {
    const HostSettings& host = recipe.host();
    const QList<std::pair<const char*, QString>> variables{
        {"recipe", recipe.identity().fileName()},
        {"robot_paths", furtherRobotPaths(site)},
        {"site_has_robot", site.own.contains("robot") ? "yes" : "no"},
        {"site_easyblocks", site.listOf("include-easyblocks").join(',')},
        {"source_path", sourcePath(recipe)},
        {"temporary", site["tmpdir"].isEmpty() ? recipe.scratchFolder() + "/tmp" : QString()}};
    QString text = compose("#!/usr/bin/env bash\n# Has eb build %1: bash build.sh software\n\n",
                           job.module.name.simplified());
    for (const auto& [name, value] : variables)
        text += compose("%1=%2\n", name, shellQuoted(value));
    const auto fileOf = [&](const QString& name) {
        return shellQuoted(host.tree.modulePath() + '/' + name);
    };
    text += compose("hidden_twins=(%1)\n", mapped(hiddenTwins, fileOf).join(' '));

    const QString command = site.tool.isManaged()
                                ? site.tool.commandIn(Tool::folderIn(host.tree.prefix))
                                : host.easybuild.command;
    text += ebFunction(command, site, host, optionsFor(recipe, job));
    text += "\n[[ $0 != */* ]] || cd \"${0%/*}\" || exit\nsource ./eb.sh\n\"step_$1\"\n";
    return text.toUtf8();
}

/// Two values have the same content only if they are equal.
QByteArray contentOf(const Value& value) {
    QByteArray content = '(' + QByteArray::number(std::to_underlying(value.kind)) +
                         QByteArray::number(value.text.size()) + ':' + value.text.toUtf8();
    for (const QList<Value>* children : {&value.keys, &value.items}) {
        for (const Value& child : *children)
            content += contentOf(child);
    }
    return content += ')';
}

/// The software and then each extension, so that an attempt can keep those that have not changed.
QList<Step> stepsFor(BuildRecipe& recipe, const Job& job) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    const Value& extensions = easyconfig.raw("exts_list");
    if (extensions.items.isEmpty())
        return {};
    Files others = job.files;
    others.remove("recipe.eb");
    QByteArrayList contents = mapped(extensions.items, contentOf);
    for (qsizetype index = 0; index < contents.size(); ++index) {
        for (const Value& patch : patchesOfPart(easyconfig, "exts_list", index))
            contents[index] += others.take("files/" + patchName(patch));
    }
    QCryptographicHash sofar(QCryptographicHash::Sha1);
    sofar.addData(digestOf(others, {}));
    for (const QString& name : mapped(easyconfig.written, parameters::canonical)) {
        if (name != u"exts_list" && !name.startsWith(u"sanity_check_"))
            sofar.addData(name.toUtf8() + contentOf(easyconfig.raw(name)));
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

void addScript(BuildRecipe& recipe, const SiteEasyBuild& site, const QStringList& hiddenTwins,
               Job& job) {
    job.files["build.sh"] = scriptFor(recipe, site, hiddenTwins, job);
    job.files["build.sh"].squeeze();
    job.files.insert(privateFilesOfEb(recipe.site()));
    std::get<DelegatedBuild>(job.build).steps = stepsFor(recipe, job);
    static const QByteArray steps = resource("easybuild/eb.sh");
    job.files["eb.sh"] = steps;
}

/// eb 4 configures these with other options than eb 5, whose ways Cairn's own builds follow.
bool differsInVersion4(const Easyconfig& recipe) {
    const auto isFromGit = [](const Value& source) { return source.has("git_config"); };
    return recipe.easyblock().startsWith(u"CMake") || recipe.easyblock().startsWith(u"Meson") ||
           std::ranges::any_of(recipe.raw("sources").asList(), isFromGit);
}

/// eb gives a build the root and the version of an external module, from the site's metadata or
/// from what the module sets.
QString reasonAmongExternals(const BuildRecipe& recipe) {
    for (const Dependency& dependency : recipe.easyconfig().dependencies) {
        if (dependency.external && !dependency.filtered &&
            (recipe.site().present || !metadataOf(dependency.name, recipe.site()).isEmpty()))
            return compose("Only eb tells a build what the external module %1 provides.",
                           dependency.name);
    }
    return {};
}

bool optimisesForHost(const BuildRecipe& recipe) {
    const Toolchain& toolchain = recipe.identity().toolchain;
    const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
    const auto flags = optarchFor({kind ? kind->compiler : toolchain.name}, recipe.site());
    // For a compiler that Cairn cannot name, any optarch is taken to cover it.
    const bool isUnset = kind ? !flags : recipe.site()["optarch"].isEmpty();
    return !toolchain.isSystem() && (isUnset || flags.value_or(QString()).contains(u"native"));
}

} // namespace

QString reasonToDelegate(BuildRecipe& recipe) {
    if (recipe.host().scheduler.delegateAll)
        return "The host is set to leave everything to eb.";
    if (recipe.easyconfig().asksCommand)
        return "The recipe runs a command when it is read, which only eb may do.";
    const EbSettings settings = recipe.site().all();
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        if (supportOf(name, value, recipe.site()) == EbSettingSupport::Delegated)
            return compose("Only eb can honour its setting %1.", name);
    }
    const Toolchain& toolchain = recipe.identity().toolchain;
    if (recipe.site().isHierarchical() && !levelOf(toolchain, recipe.loader()))
        return compose("Only eb knows the place of %1 in a hierarchy.", toolchain.name);
    if (majorVersionOf(recipe.site()) == 4 && !isTooOld(recipe.site().tool) &&
        differsInVersion4(recipe.easyconfig()))
        return "EasyBuild 4 builds this otherwise than Cairn would.";
    return reasonAmongExternals(recipe);
}

void delegate(BuildRecipe& recipe, const BuildRecipe::Refusal& reason, const Node& node,
              const Graph& graph, Job::Extent extent, Job& job) {
    job.builder = "eb";
    const Tool& tool = recipe.site().tool;
    job.needsModuleTool = job.needsModuleTool || !recipe.site().present || tool.isManaged();
    job.tunedForHostCpu = optimisesForHost(recipe);
    job.build = DelegatedBuild{reason.problem.message, tool};
    const SiteEasyBuild site = includeEasyblocks(recipe, job);
    if (extent == Job::Extent::Whole)
        addScript(recipe, site, hiddenTwinsOf(node, graph, recipe), job);
    job.files["files/" + recipe.identity().fileName()] = readableByEb(job.files["recipe.eb"]);
    if (const auto listed = listedChecksumsOf(recipe.easyconfig(), *recipe.context().source);
        listed && !listed->isEmpty())
        job.files["files/" + listOfChecksums] = QJsonDocument(*listed).toJson();
    requireEula(recipe);
    requireCapabilities(recipe);
    for (Problem problem : obstaclesToEb(recipe.site(), recipe.host())) {
        if (problem.code == u"no-eb") {
            const Location place = graph.nodes.size() <= mostNodesWithLines
                                       ? recipe.locate(reason).location
                                       : Location{recipe.easyconfig().file.id()};
            problem.related = {{place, job.module.name + ": " + reason.problem.message}};
        }
        job.refusals.append(problem);
    }
}

Files sharedRecipesFor(const QList<Job>& jobs, const Graph& graph, EasyconfigLoader& loader) {
    const auto isDelegated = [](const Job& job) { return job.as<DelegatedBuild>() != nullptr; };
    if (!siteOf(loader.context().host).present || std::ranges::none_of(jobs, isDelegated))
        return {};
    Files recipes;
    for (const Job& job : jobs)
        recipes["recipes/" + job.id + ".eb"] = readableByEb(job.files["recipe.eb"]);
    const QMap<QString, RecipeFile> wanted = recipesForEb(graph, loader);
    for (const auto& [name, file] : wanted.asKeyValueRange()) {
        if (const QString path = "recipes/" + name; !recipes.contains(path))
            recipes[path] = readableByEb(loader.context().source->read(file).value_or(""));
    }
    return recipes;
}

} // namespace cairn::easybuild
