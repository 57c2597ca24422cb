// core/spack/build: turns a solved graph into jobs, or into a spack.yaml that Spack itself
// installs. Nothing here solves again, so a build always gets the very hashes that the user has
// seen.
#pragma once

#include "core/model/graph.h"
#include "core/spack/solve/outcome.h"

namespace cairn::spack {

/// A node of the graph, with all that the solver has decided about it.
struct SolvedNode : Node {
    std::shared_ptr<const Outcome> outcome;
    const ConcreteNode* concrete; ///< It is part of the outcome's solution.
    QString formerFolder; ///< The folder of the former install that the node has adopted, if any.

    const ConcreteNode& targetOf(const ConcreteEdge& need) const {
        return outcome->solution->nodes[need.to];
    }
    const Platform& platform() const { return concrete->platform; }

    /// Null unless the host provides the node.
    const External* external() const {
        return concrete->externalNode ? &concrete->externalNode->external : nullptr;
    }

    /// False for an external, and for the package that Cairn replaces with its own wrappers.
    bool isBuilt() const { return !external() && name != replacedPackage; }

    /// The version, the variants, the flags and the target, as the words of a spec.
    QStringList choices() const;
};

/// A spec that the user has asked for, with the hash of the node that it has become.
struct RequestedRoot {
    QString spec;
    QString hash;
    QString group = "default";
    QString includedFrom; ///< The folder of the included lock that has this root, if one has.
};

/// The solutions of an environment as one graph, in which each build appears once.
struct SolvedGraph {
    QList<SolvedNode> nodes; ///< Dependencies come first.
    QList<qsizetype> roots;
    QHash<QString, qsizetype> places; ///< The position of each node, by its hash.
    QList<RequestedRoot> requested;   ///< These are in the order of the stack's specs.

    /// The outcome must have a solution.
    void add(const std::shared_ptr<const Outcome>& outcome);

    Graph toGraph() const;
};

} // namespace cairn::spack
