#include "core/easybuild/build/eb_command.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/site/settings.h"

namespace cairn::easybuild {
namespace {

constexpr auto variablesFile = "private/variables.sh";

/// eb sets the modes of an install itself, and does not look at the umask that it has inherited.
QStringList optionsForUmask(const SiteEasyBuild& site, const HostSettings& host) {
    if (host.tree.umask.isEmpty() || !site["umask"].isEmpty())
        return {};
    QStringList options{"--umask=" + host.tree.umask.rightJustified(3, '0').right(3)};
    const bool groupMayWrite = (host.tree.umask.toInt(nullptr, 8) & 020) == 0;
    if (groupMayWrite && site["read-only-installdir"].isEmpty() &&
        site["group-writable-installdir"].isEmpty())
        options.append("--group-writable-installdir");
    return options;
}

} // namespace

QString ebFunction(const QString& command, const SiteEasyBuild& site, const HostSettings& host,
                   const QStringList& options) {
    // Both roots are named, since a site's own would win over a plain --installpath.
    const QStringList tree{
        "--installpath=" + host.tree.prefix, "--installpath-software=" + host.tree.softwareRoot(),
        "--installpath-modules=" + host.tree.moduleRoot(), "--output-style=no_color"};
    const QStringList words = mapped(
        commandLineOptions(site) + optionsForUmask(site, host) + tree + options, shellQuoted);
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
    QSet<qsizetype> toolchainNodes;
    for (const Node& node : graph.nodes) {
        if (!node.file)
            continue;
        recipes[node.id + ".eb"] = *node.file;
        const Edge* edge = findBy(node.edges, &Edge::kind, Edge::Kind::Toolchain);
        if (edge && !toolchainNodes.contains(edge->to)) {
            toolchainNodes.insert(edge->to);
            toolchains.append(loader.load(*node.file).identity.toolchain);
        }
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
