#include "core/easybuild/build/dry_run.h"

#include "core/base/text.h"
#include "core/easybuild/build/eb_command.h"
#include "core/easybuild/site/settings.h"

namespace cairn::easybuild {

namespace {

bool mayDifferFromEb(const Graph& graph, const SiteEasyBuild& site) {
    const auto isUnplaced = [](const Node& node) { return node.file && node.level.isEmpty(); };
    if (!site["hooks"].isEmpty() || !site["include-module-naming-schemes"].isEmpty())
        return true;
    if (site.isHierarchical())
        return !site["include-toolchains"].isEmpty() ||
               std::ranges::any_of(graph.nodes, isUnplaced);
    return !site.usesDefaultNames();
}

} // namespace

std::optional<EbDryRun> dryRunOf(const Graph& graph, const HostSettings& host,
                                 EasyconfigLoader& loader) {
    const SiteEasyBuild& site = siteOf(loader.context().host);
    if (!site.present || isTooOld(site.tool) || !mayDifferFromEb(graph, site))
        return std::nullopt;

    EbDryRun run;
    const RecipeSource& source = *loader.context().source;
    const QMap<QString, RecipeFile> recipes = recipesForEb(graph, loader);
    for (const auto& [name, file] : recipes.asKeyValueRange()) {
        if (loader.load(file).isReadable()) {
            run.files["recipes/" + name] = readableByEb(source.read(file).value_or(""));
            run.recipes[name] = source.contentId(file).value_or("");
        }
        loader.dropLoaded();
    }
    if (run.recipes.isEmpty())
        return std::nullopt;

    // Reading harms nothing, so root may do it. The robot is off, since each recipe is named.
    QStringList options{"--dry-run", "--allow-use-as-root-and-accept-consequences"};
    if (site.all().contains("robot") && majorVersionOf(site) >= 5)
        options.append("--disable-robot");
    run.files.insert(privateFilesOfEb(site));
    QString hooks;
    if (!site["hooks"].isEmpty()) {
        run.files["hooked_dependencies.py"] = resource("easybuild/hooked_dependencies.py");
        run.files["values.py"] = resource("python/reader/values.py");
        hooks = compose("export CAIRN_SITE_HOOKS=%1\n"
                        "set -- --hooks=\"$PWD/hooked_dependencies.py\" \"$@\"\n",
                        shellQuoted(site["hooks"]));
    }
    run.script = compose("%1%2unset EASYBUILD_ROBOT\n"
                         "site_eb --robot-paths=\"$PWD/recipes\"%3 \"$@\"\n",
                         ebFunction(site.command, site, host, options), hooks,
                         shellQuoted(furtherRobotPaths(site)));
    return run;
}

void adoptModuleNames(const DryRunAnswer& answer, const RecipeSource& source, Graph& graph,
                      QList<Job>& jobs) {
    if (answer.modules.isEmpty())
        return;
    QHash<QString, const Node*> nodes;
    for (Node& node : graph.nodes) {
        nodes.insert(node.id, &node);
        const QByteArray content = node.file ? source.contentId(*node.file).value_or("") : "";
        if (!answer.modules.contains(content))
            continue;
        // The tool was asked about each recipe by name, and so has hidden no dependency.
        QString name = answer.modules[content].name;
        if (node.module.contains(u"/.") && !name.contains(u"/."))
            name.insert(name.lastIndexOf('/') + 1, '.');
        node.module = name;
        node.level = answer.modules[content].level;
    }
    for (Job& job : jobs) {
        job.module.name = nodes[job.id]->module;
        job.module.level = nodes[job.id]->level;
    }
}

} // namespace cairn::easybuild
