#pragma once

#include "core/graph/comparison.h"

namespace cairn {

/// Says what to leave out of a graph to make it readable. The default filter leaves out nothing.
struct GraphFilter {
    enum class Focus {
        None,
        Neighbours, ///< The node, its direct dependencies and its direct dependents.
        Paths,      ///< A shortest path from a root through each direct dependent of the node.
        Dependents, ///< The node and its direct and indirect dependents.
        Conflicts,  ///< Both paths of each conflict. `node` is not used.
    };

    Focus focus = Focus::None;
    /// The id of the node in focus. If the graph has no such node, the focus is ignored.
    QString node;
    bool runOnly = false;
    bool foldsToolchain = false; ///< The toolchain is never folded in a focused graph.
    /// Hides the edges that longer paths imply. Neighbours, Paths and Conflicts keep these edges.
    bool hidesImplied = false;

    /// Acts like runOnly for a large graph with no focus, unless a fault or a conflict could be
    /// hidden.
    bool runOnlyIfLarge = false;
};

/// The result of applying a GraphFilter to a graph.
struct FilteredGraph {
    Graph graph;
    QSet<QString> folded;    ///< The ids that the first node stands for, if there are any.
    QSet<QString> buildOnly; ///< The ids that nothing needs once the roots are installed.
    bool isFocused = false;
    bool hasConflicts = false;
    bool isRunOnly = false;
    std::optional<QHash<QString, Comparison::Mark>> marks;

    static FilteredGraph of(Graph whole, const GraphFilter& filter);

    /// Keeps the nodes that differ, and a path to each from the roots. A changed node shows the
    /// change in place of its version.
    static FilteredGraph of(const Comparison& comparison);

    /// Returns how many nodes of the whole graph are shown, counting each folded node.
    qsizetype size() const {
        return graph.nodes.size() + std::max(folded.size() - 1, qsizetype{0});
    }

    /// Returns the ids in the whole graph that a node of the filtered graph stands for.
    QStringList idsOf(qsizetype node) const;
};

} // namespace cairn
