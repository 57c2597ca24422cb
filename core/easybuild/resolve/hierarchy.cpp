#include "core/easybuild/resolve/hierarchy.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <ranges>

namespace cairn::easybuild {
namespace {

QString compilerFolder(const QString& name, const QString& version) {
    const bool intel = name == u"iccifort" || name == u"intel-compilers";
    return (intel ? "intel" : name) + '/' + version;
}

QString versionInLevel(const Identity& identity) {
    return identity.prefix + identity.version + identity.suffix;
}

bool isCompiler(const Toolchain& toolchain) {
    const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
    return kind && !kind->isComposite();
}

/// Returns the compiler part, such as `GCC/13.3.0`, of a level other than Core.
QString compilerIn(const QString& level) {
    return level.section('/', 1, 2);
}

} // namespace

std::optional<QString> levelOf(const Toolchain& toolchain, EasyconfigLoader& loader) {
    if (toolchain.isSystem())
        return "Core";
    static const QStringList plain{"GCC", "GCCcore", "iccifort", "intel-compilers",
                                   "llvm-compilers"};
    const ToolchainKind* kind = ToolchainKind::named(toolchain.name);
    const Toolchain* compiler = findBy(loader.hierarchy(toolchain), isCompiler, true);
    if (!kind || kind->cuda || kind->compiler == u"NVHPC" || !compiler ||
        !plain.contains(compiler->name))
        return std::nullopt;
    const QString folder = compilerFolder(compiler->name, compiler->version);
    if (kind->mpi.isEmpty())
        return "Compiler/" + folder;
    const QList<Dependency> parts = loader.dependenciesOf(toolchain);
    const Dependency* mpi = findBy(parts, &Dependency::name, kind->mpi);
    if (!mpi)
        return std::nullopt;
    return compose("MPI/%1/%2/%3%4", folder, mpi->name, mpi->version, mpi->suffix);
}

QString modulePathAddedBy(const Easyconfig& recipe, EasyconfigLoader& loader) {
    const Identity& identity = recipe.identity;
    const QString category = recipe.text("moduleclass");
    if (category == u"compiler")
        return "Compiler/" + compilerFolder(identity.name, versionInLevel(identity));
    const QString compiler = compilerIn(levelOf(identity.toolchain, loader).value_or(QString()));
    if (category != u"mpi" || compiler.isEmpty())
        return {};
    return compose("MPI/%1/%2/%3", compiler, identity.name, versionInLevel(identity));
}

Problems applyHierarchicalNames(Closure& closure, EasyconfigLoader& loader) {
    Problems problems;
    QHash<QString, const Easyconfig*> owners;
    for (auto&& [node, origin] : std::views::zip(closure.graph.nodes, closure.origins)) {
        const Easyconfig* recipe = origin.recipe;
        const auto level = recipe ? levelOf(recipe->identity.toolchain, loader) : std::nullopt;
        if (!level)
            continue;
        node.level = *level;
        node.module = compose(node.module.contains(u"/.") ? "%1/%2/.%3" : "%1/%2/%3", *level,
                              node.name, versionInLevel(recipe->identity));
        const Easyconfig* other = owners.value(node.module);
        owners.insert(node.module, recipe);
        if (other)
            problems.append({"same-module",
                             compose("In a hierarchy, this and %1 would both be %2. Give one a "
                                     "versionsuffix, or use only one.",
                                     other->identity.toText(), node.module),
                             loader.outline(*recipe).locate("toolchain")});
    }
    return problems;
}

QStringList loadsInHierarchy(const Node& node, const Graph& graph, EasyconfigLoader& loader) {
    QList<Edge> edges;
    for (const Edge& edge : node.edges) {
        const Node& target = graph.nodes[edge.to];
        if (edge.kind != Edge::Kind::Toolchain)
            edges.append(edge);
        else if (!isCompiler({target.name}))
            edges += target.edges;
    }
    const QStringList above{node.level, "Compiler/" + compilerIn(node.level)};
    QStringList loads;
    for (const Edge& edge : std::as_const(edges)) {
        const Node& target = graph.nodes[edge.to];
        if (edge.isForRunning() &&
            !(target.file && above.contains(modulePathAddedBy(loader.load(*target.file), loader))))
            loads.append(target.moduleInLevel());
    }
    loads.removeDuplicates();
    return loads;
}

} // namespace cairn::easybuild
