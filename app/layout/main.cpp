// The child process behind core/graph/layout.h. It reads one line of node sizes and edges, and
// answers with one line of coordinates from Graphviz's dot.

#include "core/base/json.h"

#include <algorithm>
#include <array>
#include <gvc.h>
#include <iostream>
#include <numeric>
#include <span>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): Graphviz's name for it
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

namespace {

constexpr double pointsPerInch = 72;

/// Past this many nodes, dot's search for the last few pixels takes minutes.
constexpr qsizetype largeGraph = 150;

/// More roots than this would make one row that is far wider than the rest of the drawing.
constexpr qsizetype mostRootsInARow = 20;

void setDefault(Agraph_t* graph, int kind, QByteArray name, QByteArray value) {
    agattr(graph, kind, name.data(), value.data());
}

void setInches(Agnode_t* node, QByteArray name, const QJsonValue& points) {
    agset(node, name.data(), QByteArray::number(points.toDouble() / pointsPerInch).data());
}

/// Nodes have fixed sizes and no labels, so that Graphviz needs no fonts.
Agraph_t* emptyGraph(qsizetype nodes) {
    Agraph_t* graph = agopen(nullptr, Agdirected, nullptr);
    setDefault(graph, AGRAPH, "rank", "");
    setDefault(graph, AGRAPH, "ranksep", "0.42");
    setDefault(graph, AGRAPH, "nodesep", "0.22");
    if (nodes > largeGraph)
        setDefault(graph, AGRAPH, "nslimit", "2");
    setDefault(graph, AGNODE, "shape", "box");
    setDefault(graph, AGNODE, "fixedsize", "true");
    setDefault(graph, AGNODE, "label", "");
    setDefault(graph, AGNODE, "width", "1");
    setDefault(graph, AGNODE, "height", "1");
    setDefault(graph, AGEDGE, "arrowsize", "0.7");
    return graph;
}

/// Left to itself, dot draws a root just above its dependencies, however low they are.
void raiseRoots(Agraph_t* graph, QList<Agnode_t*> nodes) {
    nodes.removeIf([&](Agnode_t* node) { return agfstin(graph, node) != nullptr; });
    if (nodes.size() > mostRootsInARow)
        return;
    Agraph_t* top = agsubg(graph, nullptr, 1);
    setDefault(top, AGRAPH, "rank", "min");
    for (Agnode_t* root : std::as_const(nodes))
        agsubnode(top, root, 1);
}

QList<qsizetype> inOrder(qsizetype count, const std::function<double(qsizetype)>& key) {
    QList<qsizetype> positions(count);
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, {}, key);
    return positions;
}

QJsonObject coordinates(Agraph_t* graph, const QList<Agnode_t*>& nodes,
                        const QList<Agedge_t*>& edges) {
    const pointf size = GD_bb(graph).UR;
    const auto flipped = [&](pointf point) { return QJsonArray{point.x, size.y - point.y}; };
    const auto curve = [&](Agedge_t* edge) {
        if (!ED_spl(edge))
            return QJsonArray();
        const bezier& spline = *ED_spl(edge)->list;
        QJsonArray points = cairn::jsonArray(std::span(spline.list, spline.size), flipped);
        points.append(flipped(spline.ep));
        return points;
    };
    const auto centre = [&](Agnode_t* node) { return flipped(ND_coord(node)); };
    return {{"size", QJsonArray{size.x, size.y}},
            {"centres", cairn::jsonArray(nodes, centre)},
            {"curves", cairn::jsonArray(edges, curve)}};
}

} // namespace

int main() {
    std::string line;
    std::getline(std::cin, line);
    const QJsonObject request = cairn::parseJson(QByteArray::fromStdString(line));

    // The plugin is linked in, so no plugin folder is searched.
    const std::array<lt_symlist_t, 2> plugins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}}};
    GVC_t* context = gvContextPlugins(plugins.data(), 0);
    Agraph_t* graph = emptyGraph(request["nodes"].toArray().size());
    // dot starts from the order of its input, and leaves that only to save crossings.
    const QJsonArray sizes = request["nodes"].toArray();
    const QJsonArray ends = request["edges"].toArray();
    const auto formerX = [former = request["former"].toArray()](qsizetype node) {
        return former[node].toDouble(std::numeric_limits<double>::max());
    };
    QList<Agnode_t*> nodes(sizes.size());
    for (const qsizetype i : inOrder(sizes.size(), formerX)) {
        nodes[i] = agnode(graph, nullptr, 1);
        setInches(nodes[i], "width", sizes[i][0]);
        setInches(nodes[i], "height", sizes[i][1]);
    }
    QList<Agedge_t*> edges(ends.size());
    for (const qsizetype i :
         inOrder(ends.size(), [&](qsizetype e) { return formerX(ends[e][1].toInt()); }))
        edges[i] =
            agedge(graph, nodes.at(ends[i][0].toInt()), nodes.at(ends[i][1].toInt()), nullptr, 1);
    raiseRoots(graph, nodes);

    if (gvLayout(context, graph, "dot") != 0)
        return 1;
    std::cout << cairn::jsonLine(coordinates(graph, nodes, edges)).toStdString() << '\n';
}
