#include "core/easybuild/build/eb_command.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/site/settings.h"

namespace cairn::easybuild {
namespace {

constexpr auto variablesFile = "private/variables.sh";

} // namespace

QString ebFunction(const QString& command, const SiteEasyBuild& site, const HostSettings& host,
                   const QStringList& options) {
    // Both roots are named, since a site's own would win over a plain --installpath.
    const QStringList tree{
        "--installpath=" + host.tree.prefix, "--installpath-software=" + host.tree.softwareRoot(),
        "--installpath-modules=" + host.tree.moduleRoot(), "--output-style=no_color"};
    const QStringList words = mapped(commandLineOptions(site) + tree + options, shellQuoted);
    const QString variables =
        site.variables.isEmpty() ? QString() : compose("source %1 || exit\n    ", variablesFile);
    return compose("site_eb() (\n    %1%2 \\\n        %3 \"$@\"\n)\n", variables, command,
                   words.join(" \\\n        "));
}

Files privateFilesOfEb(const SiteEasyBuild& site) {
    QString lines;
    for (const auto& [name, value] : site.variables.asKeyValueRange())
        lines += compose("export %1=%2\n", name, shellQuoted(value));
    return lines.isEmpty() ? Files() : Files{{variablesFile, lines.toUtf8()}};
}

QString furtherRobotPaths(const SiteEasyBuild& site) {
    // A hook may ask for a recipe that only the site's own paths have. To eb, an empty item of the
    // list stands for its default path.
    const QStringList paths = site.listOf("robot-paths");
    return site["hooks"].isEmpty() || paths.isEmpty() ? QString() : ':' + paths.join(':');
}

QByteArray readableByEb(const QByteArray& bytes) {
    return bytes.mid(byteOrderMarkSize(bytes));
}

QMap<QString, RecipeFile> recipesForEb(const Graph& graph, EasyconfigLoader& loader) {
    QMap<QString, RecipeFile> recipes;
    QList<Toolchain> toolchains;
    for (const Node& node : graph.nodes) {
        if (!node.file)
            continue;
        recipes[node.id + ".eb"] = *node.file;
        loader.dropLoaded();
        if (const Toolchain toolchain = loader.load(*node.file).identity.toolchain;
            !toolchains.contains(toolchain))
            toolchains.append(toolchain);
    }
    // eb also reads the toolchains in between, even those that nothing is built with.
    for (const Toolchain& toolchain : std::as_const(toolchains)) {
        for (const Toolchain& level : loader.hierarchy(toolchain)) {
            const Match match = loader.match(level);
            if (match.file && !recipes.contains(match.identity.fileName()))
                recipes[match.identity.fileName()] = *match.file;
        }
    }
    return recipes;
}

} // namespace cairn::easybuild
