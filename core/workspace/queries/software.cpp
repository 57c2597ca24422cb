#include "core/workspace/queries/software.h"

#include "core/base/lists.h"

namespace cairn {

const Recipe& Software::bestFor(const Graph& graph) const {
    const QStringList releases = mapped(
        graph.nodes, [](const Node& node) -> QString { return node.name + '/' + node.version; });
    const auto files = mapped(graph.nodes, &Node::file);
    const auto distance = [&](const RecipeIndex::Hit& hit) {
        if (files.contains(hit.recipe->file))
            return 0;
        return releases.contains(hit.recipe->toolchain) ? 1 : 2;
    };
    return *std::ranges::min_element(hits, {}, distance)->recipe;
}

QList<Software> findSoftware(const QList<const RecipeIndex*>& indexes, const Query& query,
                             const Snapshot& snapshot, const Ecosystem* preferred) {
    QList<Software> found;
    QHash<std::pair<const Ecosystem*, QStringView>, qsizetype> places;
    const auto [first, second] = snapshot.ecosystems().all();
    for (const RecipeIndex::Hits& hits : RecipeIndex::search(indexes, query)) {
        for (const RecipeIndex::Hit& hit : hits) {
            const Ecosystem* ecosystem =
                first->recipes->isRecipe(hit.recipe->file) ? first : second;
            const std::pair key(ecosystem, QStringView(hit.recipe->name));
            auto place = places.find(key);
            if (place == places.end()) {
                place = places.insert(key, found.size());
                found.append({ecosystem});
            }
            found[*place].hits.append(hit);
        }
    }
    std::ranges::stable_sort(found, {}, [&](const Software& software) {
        return std::pair(software.hits.first().distance, software.ecosystem != preferred);
    });
    return found;
}

} // namespace cairn
