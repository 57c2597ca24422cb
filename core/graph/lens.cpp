#include "core/graph/lens.h"

#include "core/base/lists.h"
#include "core/graph/folding.h"
#include "core/graph/paths.h"
#include "core/graph/subgraphs.h"

#include <ranges>

namespace cairn {
namespace {

using Paths = QList<QList<qsizetype>>;

bool isForRunning(const Edge& edge) {
    return edge.kind != Edge::Kind::Build;
}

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

} // namespace

Picture Picture::of(Graph whole, const Lens& lens) {
    Picture picture;
    const NodeSet running = below(whole, setOf(whole, whole.roots), isForRunning);
    for (const qsizetype node : membersOf(~running))
        picture.buildOnly.insert(whole.nodes[node].id);
    if (lens.runOnly) {
        for (Node& node : whole.nodes)
            node.edges = filtered(node.edges, isForRunning);
        whole = subgraph(whole, running);
    }

    const qsizetype node = mapped(whole.nodes, &Node::id).indexOf(lens.node);
    picture.isFocused = node >= 0 && lens.focus != Lens::Focus::None;
    switch (picture.isFocused ? lens.focus : Lens::Focus::None) {
    case Lens::Focus::Neighbours:
        picture.graph = along(whole, stepsAround(whole, node));
        return picture;
    case Lens::Focus::Paths:
        picture.graph = along(whole, pathsFromRoots(whole, node));
        return picture;
    case Lens::Focus::Dependents:
        picture.graph = subgraph(whole, above(whole, node));
        break;
    case Lens::Focus::None:
        picture.graph = std::move(whole);
        if (lens.foldsToolchain)
            foldToolchain(picture);
        break;
    }
    if (lens.hidesImplied)
        picture.graph = transitiveReduction(std::move(picture.graph));
    return picture;
}

QSet<QString> Picture::idsOf(qsizetype node) const {
    return node == 0 && !folded.isEmpty() ? folded : QSet{graph.nodes[node].id};
}

} // namespace cairn
