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

FilteredGraph FilteredGraph::of(Graph whole, const GraphFilter& filter) {
    FilteredGraph shown;
    const NodeSet running = below(whole, setOf(whole, whole.roots), &Edge::isForRunning);
    for (const qsizetype node : membersOf(~running))
        shown.buildOnly.insert(whole.nodes[node].id);
    const auto matters = [&](const Node& node) {
        return (shown.buildOnly.contains(node.id) && isFaulty(node)) ||
               findBy(node.edges, &Edge::inConflict, true) ||
               (filter.focus != GraphFilter::Focus::None && node.id == filter.node);
    };
    shown.isRunOnly = filter.runOnly || (filter.runOnlyIfLarge && whole.nodes.size() > largeGraph &&
                                         std::ranges::none_of(whole.nodes, matters));
    if (shown.isRunOnly) {
        for (Node& node : whole.nodes)
            node.edges = filtered(node.edges, &Edge::isForRunning);
        whole = subgraph(whole, running);
    }

    const qsizetype node = mapped(whole.nodes, &Node::id).indexOf(filter.node);
    const Paths conflicts = stepsInConflict(whole);
    shown.hasConflicts = !conflicts.isEmpty();
    shown.isFocused = filter.focus == GraphFilter::Focus::Conflicts
                          ? shown.hasConflicts
                          : node >= 0 && filter.focus != GraphFilter::Focus::None;
    switch (shown.isFocused ? filter.focus : GraphFilter::Focus::None) {
    case GraphFilter::Focus::Neighbours:
        shown.graph = along(whole, stepsAround(whole, node));
        return shown;
    case GraphFilter::Focus::Paths:
        shown.graph = along(whole, pathsFromRoots(whole, node));
        return shown;
    case GraphFilter::Focus::Conflicts:
        shown.graph = along(whole, conflicts);
        return shown;
    case GraphFilter::Focus::Dependents:
        shown.graph = subgraph(whole, above(whole, node));
        break;
    case GraphFilter::Focus::None:
        shown.graph = std::move(whole);
        if (filter.foldsToolchain && !shown.hasConflicts)
            foldToolchain(shown);
        break;
    }
    if (filter.hidesImplied)
        shown.graph = transitiveReduction(std::move(shown.graph));
    return shown;
}

FilteredGraph FilteredGraph::of(const Comparison& comparison) {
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

QStringList FilteredGraph::idsOf(qsizetype node) const {
    return node == 0 && !folded.isEmpty() ? folded.values() : QStringList{graph.nodes[node].id};
}

} // namespace cairn
