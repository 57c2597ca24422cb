#include "core/easybuild/build/job.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/delegation.h"
#include "core/easybuild/build/job_settings.h"
#include "core/easybuild/build/job_sources.h"
#include "core/easybuild/build/module_file.h"
#include "core/easybuild/build/native_build.h"
#include "core/easybuild/build/obstacles.h"
#include "core/easybuild/recipe/sources.h"
#include "core/easybuild/resolve/closure.h"
#include "core/easybuild/resolve/hierarchy.h"
#include "core/easybuild/site/settings.h"

namespace cairn::easybuild {
namespace {

void placeModule(Job& job, const Node& node, const Graph& graph, BuildRecipe& recipe) {
    ModuleFile& module = job.module;
    module.name = node.module;
    module.level = node.level;
    module.dependsOn =
        recipe.flag("module_depends_on") || isEnabled("module-depends-on", recipe.site());
    if (const QByteArray options = variableOptionsOf(recipe.easyconfig()); !options.isEmpty())
        job.files["variable-options.json"] = options;
    for (const Edge& edge : node.edges) {
        const QString name = graph.nodes[edge.to].moduleInLevel();
        job.buildModules.append(name);
        if (edge.isForRunning())
            module.loads.append(name);
        if (edge.kind == Edge::Kind::Toolchain && !node.level.isEmpty())
            module.seenAfter = name;
    }
    if (recipe.easyconfig().easyblock() == u"ModuleRC" && !module.loads.isEmpty())
        module.standsFor = module.loads.last();
    if (node.level.isEmpty())
        return;
    module.loads = loadsInHierarchy(node, graph, recipe.loader());
    if (recipe.flag("include_modpath_extensions"))
        module.opens = modulePathAddedBy(recipe.easyconfig(), recipe.loader());
}

void listExternalModules(Job& job, const Node& node, const Graph& graph,
                         const BuildRecipe& recipe) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    for (const Edge& edge : node.edges) {
        const Node& needed = graph.nodes[edge.to];
        if (needed.state != Node::State::External)
            continue;
        job.needsModuleTool = true;
        if (const Dependency* declaration =
                findBy(easyconfig.dependencies, &Dependency::name, needed.module))
            job.externalModules.append(
                {needed.module, locateDeclaration(easyconfig, declaration, recipe.loader())});
    }
}

/// What a job has whoever builds it.
Job commonPartOf(const Node& node, const Graph& graph, BuildRecipe& recipe) {
    const Easyconfig& easyconfig = recipe.easyconfig();
    const Identity& identity = easyconfig.identity;
    const RecipeSource& source = *recipe.context().source;
    Job job{.id = node.id,
            .software = identity.name,
            .builder = easyconfig.easyblock(),
            .commit =
                source.commitOfAll(easyconfig.file, patchFilesOf(easyconfig, source).values() +
                                                        checksumListsOf(easyconfig, source)),
            .installFolder = recipe.installFolder(),
            .buildFolder = recipe.scratchFolder()};
    job.files["recipe.eb"] = source.read(easyconfig.file).value_or(QByteArray());
    placeModule(job, node, graph, recipe);
    recipe.requirePlainName("name", identity.name);
    recipe.requirePlainName("version", identity.fullVersion());
    if (const auto packages = recipe.choices(recipe.take("osdependencies"));
        !packages.isEmpty() && !recipe.site().isOn("ignore-osdeps")) {
        job.systemPackages = packages;
        job.systemPackagesAt = recipe.loader().outline(easyconfig).locate("osdependencies");
    }
    listExternalModules(job, node, graph, recipe);
    job.refusals = refusedSettings(recipe.site());
    if (const auto listed = listedChecksumsOf(easyconfig, source); !listed)
        job.refusals.append(listed.error());
    return job;
}

QString fingerprintOf(const Job& job) {
    return digestOf({{"recipe", job.files["recipe.eb"] + digestOf(job.files, "files/")}}, {});
}

Job withBuilder(const Node& node, const Graph& graph, Job::Extent extent, BuildRecipe& recipe) {
    Job job = commonPartOf(node, graph, recipe);
    BuildRecipe::Refusal reason{.problem = {.message = reasonToDelegate(recipe)}};
    if (reason.problem.message.isEmpty()) {
        BuildRecipe attempt = recipe;
        Job native = job;
        buildNatively(attempt, extent, native);
        const auto beyondCairn = attempt.firstUnsupported();
        if (!beyondCairn) {
            native.fingerprint = fingerprintOf(native);
            native.refusals += attempt.refusals();
            return native;
        }
        reason = *beyondCairn;
    }
    listSources(recipe, job);
    job.fingerprint = fingerprintOf(job);
    delegate(recipe, reason, node, graph, extent, job);
    job.refusals += recipe.refusals();
    return job;
}

} // namespace

Job jobFor(const Easyconfig& easyconfig, const Node& node, const Graph& graph,
           const EbSettings& options, const HostSettings& host, Job::Extent extent,
           EasyconfigLoader& loader) {
    BuildRecipe recipe(easyconfig, host, siteOf(loader.context().host).with(options), loader);
    Job job = withBuilder(node, graph, extent, recipe);
    noteSettings(recipe, options, job);
    job.checksumFix = {.title = "Add the checksums…",
                       .action = ChecksumUpdate{easyconfig.file.id()},
                       .command = "cairn checksums " + shellQuoted(easyconfig.file.isOnDisk()
                                                                       ? easyconfig.file.id()
                                                                       : easyconfig.file.name())};
    if (extent == Job::Extent::Outline)
        job.reduceToOutline();
    return job;
}

void shareEqualParts(QList<Job>& jobs) {
    QList<Settings> settings;
    Problems obstacles;
    for (Job& job : jobs) {
        for (Settings* own : {&job.settings, &job.influences, &job.scripts}) {
            const Settings* known = findBy(settings, std::identity(), *own);
            *own = known ? *known : settings.emplace_back(*own);
        }
        for (Problem& own : job.refusals) {
            const Problem* known = findBy(obstacles, &Problem::message, own.message);
            if (!known)
                obstacles.append(own);
            else if (known->fixes == own.fixes)
                std::tie(own.message, own.fixes) = std::tie(known->message, known->fixes);
        }
    }
}

} // namespace cairn::easybuild
