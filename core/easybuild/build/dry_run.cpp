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

std::optional<DryRun> dryRunOf(const Graph& graph, const HostSettings& host,
                               EasyconfigLoader& loader) {
    const SiteEasyBuild& site = loader.context().host.easybuild;
    if (!site.present || isTooOld(site.tool) || !mayDifferFromEb(graph, site))
        return std::nullopt;

    DryRun run;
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

} // namespace cairn::easybuild
