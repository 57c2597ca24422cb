#include "core/workspace/queries/copying.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/catalog/recipe_index.h"
#include "core/workspace/queries/copy_bases.h"
#include "core/workspace/queries/recipes.h"

#include <QFileInfo>

namespace cairn {
namespace {

constexpr qint64 largestCompanion = 64 << 20;
constexpr qsizetype mostTagsTried = 12;

using Tag = std::pair<QString, QString>; ///< A repository's folder, and a tag's name.

/// The newest tag with a file that is named like one of these nodes.
std::optional<Tag> nextTag(const QList<Node>& missing, const Catalog& catalog,
                           const QList<Tag>& tried) {
    if (missing.isEmpty())
        return std::nullopt;
    for (const auto& repository : catalog.repositories()) {
        for (const Repository::Retired& file : repository->retiredFiles()) {
            const QString title = RecipeFile{repository->folder(), {}, file.path}.title();
            const auto isNamed = [&](const Node& node) {
                return mayDescribe(title, node.name) &&
                       (title.contains('/') || title.contains(node.name + '-' + node.version));
            };
            if (const Tag tag{repository->folder(), file.tag};
                std::ranges::any_of(missing, isNamed) && !tried.contains(tag))
                return tag;
        }
    }
    return std::nullopt;
}

} // namespace

Result<QList<Draft>> companionsFor(const RecipeFile& destination, const RecipeFile& recipe,
                                   const Snapshot& snapshot) {
    const auto companions = companionsOf(snapshot, recipe);
    QList<Draft> drafts;
    for (const auto& [path, file] : companions.asKeyValueRange()) {
        if (const RecipeFile copy = destination.sibling(path); !QFileInfo::exists(copy.id()))
            drafts.append({copy, CAIRN_TRY(snapshot.catalog().read(file, largestCompanion)), file});
    }
    return drafts +
           snapshot.ecosystemOf(recipe).recipes->additionsFor(
               destination, snapshot.catalog().fileWithId(recipe.id()), snapshot.context());
}

Result<QList<Draft>> copyOf(const RecipeFile& recipe, const RecipeDestination& destination,
                            const Snapshot& snapshot) {
    const Recipe read = CAIRN_TRY(snapshot.describe(recipe, RecipeFormat::Detail::Summary));
    if (read.folder.split('/').contains(u".."))
        return failure("unsafe-name", compose("%1 cannot be the name of a folder.", read.folder));
    // A recipe whose title includes its folder, such as a package.py, always keeps that folder.
    const RecipeFile copy =
        RecipeDestination{destination.folder, destination.sorted || read.file.title().contains('/')}
            .place(folderFor(snapshot, read, destination.folder), read.file.name());
    return QList{Draft{copy, CAIRN_TRY(snapshot.catalog().read(read.file)), read.file}} +
           CAIRN_TRY(companionsFor(copy, read.file, snapshot));
}

Result<> writeNewFiles(const QList<Draft>& drafts) {
    for (const Draft& draft : drafts) {
        if (draft.origin != draft.file && QFileInfo::exists(draft.file.id()) &&
            readFile(draft.file.id(), largestCompanion) != draft.bytes)
            return failure("would-overwrite",
                           "It exists, and says something else. Move it away first.",
                           {draft.file.id()});
    }
    for (const Draft& draft : drafts) {
        CAIRN_TRY(writeFile(draft.file.id(), draft.bytes));
        if (draft.origin)
            noteCopy(draft.file, *draft.origin, draft.bytes);
    }
    return {};
}

QList<Node> missingNodesIn(const Graph& graph) {
    return filtered(graph.nodes,
                    [](const Node& node) { return node.state == Node::State::Missing; });
}

Result<RetiredRecipes> RetiredRecipes::of(const Targets& targets,
                                          const RecipeDestination& destination) {
    Snapshot snapshot = targets.snapshot;
    Graph graph = snapshot.resolve(targets.files).graph;
    RetiredRecipes result;
    QList<Tag> tried;
    QList<Tag> used;
    while (tried.size() < mostTagsTried && !snapshot.context().stop.stop_requested()) {
        const QList<Node> missing = missingNodesIn(graph);
        const auto tag = nextTag(missing, targets.snapshot.catalog(), tried);
        if (!tag)
            break;
        tried.append(*tag);
        Catalog catalog = snapshot.catalog();
        catalog.append(CAIRN_TRY(Repository::open(tag->first, tag->second)));
        const Graph fuller = snapshot.withCatalog(catalog).resolve(targets.files).graph;
        const QStringList left = mapped(missingNodesIn(fuller), &Node::id);
        if (std::ranges::all_of(missing, [&](const Node& node) { return left.contains(node.id); }))
            continue;
        snapshot = snapshot.withCatalog(catalog);
        graph = fuller;
        used.append(*tag);
    }
    for (const Node& node : std::as_const(graph.nodes)) {
        if (!node.file || !used.contains(Tag(node.file->root, node.file->revision)) ||
            result.recipes.contains(node.file->title()))
            continue;
        result.tags.append(node.file->revision);
        result.recipes.append(node.file->title());
        for (const Draft& draft : CAIRN_TRY(copyOf(*node.file, destination, snapshot))) {
            if (!findBy(result.drafts, &Draft::file, draft.file))
                result.drafts.append(draft);
        }
    }
    result.tags.removeDuplicates();
    result.stillMissing = missingNodesIn(graph).size();
    return result;
}

} // namespace cairn
