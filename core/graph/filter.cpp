#include "core/graph/filter.h"

#include "core/base/lists.h"
#include "core/graph/export.h"
#include "core/graph/folding.h"
#include "core/graph/paths.h"
#include "core/graph/subgraphs.h"

#include <ranges>

namespace cairn {
namespace {

constexpr qsizetype largeGraph = 80;

using Paths = QList<QList<qsizetype>>;

/// The nodes and the edges of these paths, and no others.
Graph along(const Graph& whole, const Paths& paths) {
    NodeSet kept(whole.nodes.size());
    QSet<std::pair<qsizetype, qsizetype>> steps;
    for (const QList<qsizetype>& path : paths) {
        for (const qsizetype node : path)
            kept.setBit(node);
        for (const auto [from, to] : path | std::views::pairwise)
            steps.insert({from, to});
    }
    Graph graph = whole;
    for (const qsizetype from : membersOf(kept))
        graph.nodes[from].edges.removeIf(
            [&](const Edge& edge) { return !steps.contains({from, edge.to}); });
    return subgraph(graph, kept);
}

Paths stepsAround(const Graph& graph, qsizetype node) {
    Paths steps{{node}};
    for (qsizetype from = node; from < graph.nodes.size(); ++from) {
        for (const Edge& edge : graph.nodes[from].edges) {
            if (from == node || edge.to == node)
                steps.append({from, edge.to});
        }
    }
    return steps;
}

Paths stepsInConflict(const Graph& graph) {
    Paths steps;
    for (qsizetype from = 0; from < graph.nodes.size(); ++from) {
        for (const Edge& edge : filtered(graph.nodes[from].edges, &Edge::inConflict))
            steps.append({from, edge.to});
    }
    return steps;
}

} // namespace

Picture Picture::of(Graph whole, const Lens& lens) {
    Picture picture;
    const NodeSet running = below(whole, setOf(whole, whole.roots), &Edge::isForRunning);
    for (const qsizetype node : membersOf(~running))
        picture.buildOnly.insert(whole.nodes[node].id);
    const auto matters = [&](const Node& node) {
        return (picture.buildOnly.contains(node.id) && isFaulty(node)) ||
               findBy(node.edges, &Edge::inConflict, true) ||
               (lens.focus != Lens::Focus::None && node.id == lens.node);
    };
    picture.isRunOnly = lens.runOnly || (lens.runOnlyIfLarge && whole.nodes.size() > largeGraph &&
                                         std::ranges::none_of(whole.nodes, matters));
    if (picture.isRunOnly) {
        for (Node& node : whole.nodes)
            node.edges = filtered(node.edges, &Edge::isForRunning);
        whole = subgraph(whole, running);
    }

    const qsizetype node = mapped(whole.nodes, &Node::id).indexOf(lens.node);
    const Paths conflicts = stepsInConflict(whole);
    picture.hasConflicts = !conflicts.isEmpty();
    picture.isFocused = lens.focus == Lens::Focus::Conflicts
                            ? picture.hasConflicts
                            : node >= 0 && lens.focus != Lens::Focus::None;
    switch (picture.isFocused ? lens.focus : Lens::Focus::None) {
    case Lens::Focus::Neighbours:
        picture.graph = along(whole, stepsAround(whole, node));
        return picture;
    case Lens::Focus::Paths:
        picture.graph = along(whole, pathsFromRoots(whole, node));
        return picture;
    case Lens::Focus::Conflicts:
        picture.graph = along(whole, conflicts);
        return picture;
    case Lens::Focus::Dependents:
        picture.graph = subgraph(whole, above(whole, node));
        break;
    case Lens::Focus::None:
        picture.graph = std::move(whole);
        if (lens.foldsToolchain && !picture.hasConflicts)
            foldToolchain(picture);
        break;
    }
    if (lens.hidesImplied)
        picture.graph = transitiveReduction(std::move(picture.graph));
    return picture;
}

Picture Picture::of(const Comparison& comparison) {
    Graph graph = comparison.both;
    QList<qsizetype> goals;
    for (auto&& [index, node] : std::views::enumerate(graph.nodes)) {
        if (!comparison.marks.contains(node.id))
            continue;
        goals.append(index);
        if (const QString change = comparison.marks[node.id].text; !change.isEmpty())
            std::tie(node.version, node.flavour) = std::pair(change, QString());
    }
    const NodeSet kept = setOf(graph, nodesOnTheWayTo(graph, goals));
    return {.graph = transitiveReduction(subgraph(graph, kept)), .marks = comparison.marks};
}

QSet<QString> Picture::idsOf(qsizetype node) const {
    return node == 0 && !folded.isEmpty() ? folded : QSet{graph.nodes[node].id};
}

} // namespace cairn
