#pragma once

#include "core/graph/comparison.h"

namespace cairn {

/// What to leave out of a graph so that it can be read. By default, nothing.
struct GraphFilter {
    enum class Focus {
        None,
        Neighbours, ///< The node, what it asks for, and what asks for it.
        Paths,      ///< A shortest way from a root through each node that asks for it.
        Dependents, ///< All that needs it, at any distance.
        Conflicts,  ///< Both paths of each conflict. It needs no node.
    };

    Focus focus = Focus::None;
    QString node; ///< The id that the focus is on. One that is not in the graph is no focus.
    bool runOnly = false;
    bool foldsToolchain = false; ///< A focus is never folded.
    bool hidesImplied = false;   ///< Neighbours and Paths keep theirs, which are the answer.

    /// As runOnly for a large graph with no focus, unless that would hide a fault.
    bool runOnlyIfLarge = false;
};

/// A graph as a lens shows it.
struct FilteredGraph {
    Graph graph;
    QSet<QString> folded;    ///< The ids that the first node stands for, if there are any.
    QSet<QString> buildOnly; ///< The ids that nothing needs once the roots are installed.
    bool isFocused = false;
    bool hasConflicts = false;
    bool isRunOnly = false;
    std::optional<QHash<QString, Comparison::Mark>> marks;

    static FilteredGraph of(Graph whole, const GraphFilter& filter);

    /// The nodes that differ, and a way to each from the roots. A changed one has the change for
    /// its version.
    static FilteredGraph of(const Comparison& comparison);

    /// The number of the whole graph's nodes that it has or stands for.
    qsizetype size() const {
        return graph.nodes.size() + std::max(folded.size() - 1, qsizetype{0});
    }

    /// The ids of the whole graph that one of its nodes stands for.
    QSet<QString> idsOf(qsizetype node) const;
};

} // namespace cairn
