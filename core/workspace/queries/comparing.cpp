#include "core/workspace/queries/comparing.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/catalog/recipe_index.h"
#include "core/workspace/queries/hosts.h"
#include "core/workspace/queries/recipes.h"

namespace cairn {
namespace {

/// Both graphs, and the nodes of the later graph whose recipe or patches have changed.
struct Sides {
    Sides(const Targets& earlier, const Targets& later)
        : before(earlier.snapshot.resolve(earlier.files)),
          after(later.snapshot.resolve(later.files)) {
        const auto keyOf = [](const Node& node) {
            return node.file ? node.file->title() : QString();
        };
        QHash<QString, RecipeFile> files;
        for (const Node& node : filtered(before.graph.nodes, &Node::file))
            files.insert(keyOf(node), *node.file);
        for (const Node& node : std::as_const(after.graph.nodes)) {
            if (node.state != Node::State::External && files.contains(keyOf(node)) &&
                contentIdsOf(files[keyOf(node)], earlier.snapshot) !=
                    contentIdsOf(*node.file, later.snapshot))
                rewritten.insert(node.id);
        }
    }

    Resolution before;
    Resolution after;
    QSet<QString> rewritten;
};

/// Returns the modules that the plan would build: new or rewritten nodes, and every node that needs
/// such a node at run time.
QStringList rebuiltIn(const Sides& sides) {
    const QStringList ids = mapped(sides.before.graph.nodes, &Node::id);
    const QSet<QString> known(ids.begin(), ids.end());
    QList<bool> stale;
    QStringList modules;
    for (const Node& node : sides.after.graph.nodes) {
        const auto spoils = [&](const Edge& edge) { return edge.isForRunning() && stale[edge.to]; };
        stale.append(!known.contains(node.id) || sides.rewritten.contains(node.id) ||
                     std::ranges::any_of(node.edges, spoils));
        if (stale.last() && node.file && node.state != Node::State::External)
            modules.append(node.module);
    }
    return modules;
}

/// The version that the same path had before, in the repository of the same folder.
QString formerVersionOf(const RecipeFile& file, const Snapshot& before) {
    const RecipeFile former = before.catalog().counterpartOf(file);
    return before.catalog().contains(former)
               ? before.describe(former, RecipeFormat::Detail::Summary).value_or(Recipe()).version
               : QString();
}

QStringList newerThan(const Graph& graph, const Snapshot& before, const Snapshot& after) {
    QMap<QString, QString> newest;
    for (const Node& node : graph.nodes) {
        if (naturallyBefore(newest[node.name], node.version))
            newest[node.name] = node.version;
    }
    const QMap<QString, QString> used = newest;
    const auto isCandidate = [&](const RecipeFile& file) {
        return std::any_of(used.keyBegin(), used.keyEnd(),
                           [title = file.title()](const QString& name) {
                               return mayDescribe(title, name);
                           }) &&
               after.catalog().contentId(file) !=
                   before.catalog().contentId(before.catalog().counterpartOf(file));
    };
    for (const auto& repository : after.catalog().repositories()) {
        if (before.catalog().repositories().contains(repository))
            continue;
        for (const RecipeFile& file : filtered(recipesIn(after, repository), isCandidate)) {
            const Recipe recipe =
                after.describe(file, RecipeFormat::Detail::Summary).value_or(Recipe());
            if (used.contains(recipe.name) &&
                naturallyBefore(newest[recipe.name], recipe.version) &&
                formerVersionOf(file, before) != recipe.version)
                newest[recipe.name] = recipe.version;
        }
    }
    return mapped(
        filtered(used.keys(), [&](const QString& name) { return used[name] != newest[name]; }),
        [&](const QString& name) { return name + ' ' + newest[name]; });
}

} // namespace

QByteArrayList contentIdsOf(const RecipeFile& recipe, const Snapshot& snapshot) {
    return mapped(
        QList{recipe} + companionsOf(snapshot, recipe).values(),
        [&](const RecipeFile& file) { return snapshot.catalog().contentId(file).value_or(""); });
}

Problems newErrors(const Resolution& before, const Resolution& after) {
    return filtered(after.problems, [&](const Problem& problem) {
        return problem.severity == Severity::Error &&
               !findBy(before.problems, &Problem::message, problem.message);
    });
}

Result<Targets> Targets::atRevision(const QString& folder, const QString& revision) const {
    Catalog catalog = snapshot.catalog();
    const auto* present = findBy(catalog.repositories(), &Repository::folder, folder);
    if (!present)
        return failure("unknown-repository", "It is not one of the repositories.", {folder});
    catalog.replace(CAIRN_TRY((*present)->at(revision)));
    return Targets{snapshot.withCatalog(catalog), mapped(files, [&](const RecipeFile& file) {
                       const RecipeFile moved =
                           catalog.counterpartOf(snapshot.catalog().fileWithId(file.id()));
                       return catalog.contains(moved) ? moved : file;
                   })};
}

Targets Targets::asSaved() const {
    return {snapshot.withCatalog(Catalog(snapshot.catalog().repositories())), files};
}

Comparison compare(const Targets& before, const Targets& after) {
    const Sides sides(before, after);
    return Comparison::of(sides.before.graph, sides.after.graph, sides.rewritten);
}

Result<Comparison> compareWithInstalled(Host& host, const Targets& targets) {
    const Graph wanted = targets.snapshot.resolve(targets.files).graph;
    QHash<QString, const Node*> byModule;
    QSet<QString> lacking;
    for (const Node& node : wanted.nodes)
        byModule.insert(node.module, &node);
    Graph installed{
        filtered(wanted.nodes, [](const Node& n) { return n.state == Node::State::External; })};
    QSet<QString> rewritten;
    QList<InstalledModule> others;
    for (const InstalledModule& module : CAIRN_TRY(compareInstalled(host, targets.snapshot))) {
        const Node* node = module.inTrash ? nullptr : byModule.take(module.module);
        if (node)
            installed.nodes.append(*node);
        else if (!module.inTrash)
            others.append(module);
        if (node && !module.changed.isEmpty())
            rewritten.insert(node->id);
    }
    for (const Node* node : std::as_const(byModule))
        lacking.insert(node->name);
    for (const InstalledModule& module : std::as_const(others)) {
        const QString name = module.module.section('/', -2, -2);
        if (lacking.remove(name) || module.dependents.isEmpty())
            installed.nodes.append({.id = module.module,
                                    .name = name,
                                    .version = module.module.section('/', -1),
                                    .module = module.module});
    }
    for (Node& node : installed.nodes)
        node.edges.clear();
    return Comparison::of(installed, wanted, rewritten);
}

FetchImpact FetchImpact::of(const Targets& before, const Targets& after) {
    const Sides sides(before, after);
    return {Comparison::of(sides.before.graph, sides.after.graph, sides.rewritten),
            newerThan(sides.after.graph, before.snapshot, after.snapshot), rebuiltIn(sides),
            newErrors(sides.before, sides.after)};
}

} // namespace cairn
