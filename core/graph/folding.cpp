#include "core/graph/folding.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/graph/export.h"
#include "core/graph/subgraphs.h"

namespace cairn {
namespace {

constexpr qsizetype fewestFolded = 4;

NodeSet toolchainsOf(const Graph& graph) {
    NodeSet toolchains(graph.nodes.size());
    for (const Node& node : graph.nodes) {
        for (const Edge& edge : node.edges) {
            if (edge.kind == Edge::Kind::Toolchain)
                toolchains.setBit(edge.to);
        }
    }
    return toolchains;
}

/// The direct parts of these nodes.
NodeSet partsOf(const Graph& graph, const NodeSet& nodes) {
    NodeSet parts(graph.nodes.size());
    for (const qsizetype node : membersOf(nodes)) {
        for (const Edge& edge : graph.nodes[node].edges) {
            if (edge.isForRunning())
                parts.setBit(edge.to);
        }
    }
    return parts;
}

/// Makes the folded node, named after the toolchains that are not part of another toolchain.
Node foldOf(const Graph& graph, const NodeSet& toolchains, qsizetype size) {
    const NodeSet lower =
        below(graph, partsOf(graph, toolchains), [](const Edge&) { return true; });
    const QList<Node> tops =
        mapped(membersOf(toolchains & ~lower), [&](qsizetype i) { return graph.nodes[i]; });
    const auto joined = [&](QString Node::* field) {
        QStringList words = mapped(tops, field);
        words.removeDuplicates();
        return words.join(", ");
    };
    return {.id = "(toolchain)",
            .name = joined(&Node::name),
            .version = joined(&Node::version),
            .flavour = compose("and %1 more", size - tops.size()),
            .module = joined(&Node::module)};
}

/// Returns the nodes that use the folded node and have no other user of it above them.
NodeSet topmostUsers(const Graph& graph, const NodeSet& folded) {
    NodeSet users(graph.nodes.size());
    NodeSet underUsers(graph.nodes.size());
    for (const qsizetype i : membersOf(~folded)) {
        for (const Edge& edge : graph.nodes[i].edges) {
            if (folded[edge.to])
                users.setBit(i);
        }
    }
    const auto staysOutside = [&](const Edge& edge) { return !folded[edge.to]; };
    for (const qsizetype user : membersOf(users)) {
        for (const Edge& edge : filtered(graph.nodes[user].edges, staysOutside))
            underUsers.setBit(edge.to);
    }
    return users & ~below(graph, underUsers, staysOutside);
}

/// The folded node names the toolchain, so other nodes leave it out and get narrower boxes.
QString flavourBeside(const Graph& graph, const NodeSet& folded, const Node& node) {
    const Edge* edge = findBy(node.edges, &Edge::kind, Edge::Kind::Toolchain);
    if (!edge || !folded[edge->to])
        return node.flavour;
    const QString toolchain = graph.nodes[edge->to].name + '-' + graph.nodes[edge->to].version;
    return node.flavour.startsWith(toolchain) ? node.flavour.mid(toolchain.size() + 1)
                                              : node.flavour;
}

} // namespace

void foldToolchain(FilteredGraph& shown) {
    const Graph whole = shown.graph;
    const NodeSet toolchains = toolchainsOf(whole);
    const NodeSet walls = toolchains | partsOf(whole, toolchains);
    const NodeSet folded =
        ~below(whole, setOf(whole, whole.roots), [&](const Edge& edge) { return !walls[edge.to]; });
    const QList<Node> members =
        mapped(membersOf(folded), [&](qsizetype i) { return whole.nodes[i]; });
    if (members.size() < fewestFolded || (toolchains & folded).count(true) == 0 ||
        std::ranges::any_of(members, isFaulty))
        return;

    Graph& graph = shown.graph;
    graph = subgraph(whole, ~folded);
    const NodeSet users = topmostUsers(whole, folded);
    const QList<qsizetype> origins = membersOf(~folded);
    for (qsizetype i = 0; i < origins.size(); ++i) {
        graph.nodes[i].flavour = flavourBeside(whole, folded, whole.nodes[origins[i]]);
        for (Edge& edge : graph.nodes[i].edges)
            ++edge.to;
        if (users[origins[i]])
            graph.nodes[i].edges.append({0, Edge::Kind::Toolchain});
    }
    for (qsizetype& root : graph.roots)
        ++root;
    graph.nodes.prepend(foldOf(whole, toolchains & folded, members.size()));
    for (const Node& member : members)
        shown.folded.insert(member.id);
}

} // namespace cairn
