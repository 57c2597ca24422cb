#pragma once

#include "core/spack/solve/site_packages.h"

namespace cairn::spack {

/// The name of the entry in ConcreteNode::flags that holds the REF of `@git.REF=VERSION`.
inline const QString gitReferenceKey = "git_ref";

/// A ConcreteEdge is an edge of a solution. `to` is an index into Solution::nodes.
struct ConcreteEdge {
    qsizetype to;
    Uses uses;
    QStringList virtuals;
    const Dependency* line = nullptr; ///< This is the first line that asks for the edge.
};

/// A ConcreteNode is a node of a solution: a build or an external, with every choice made.
struct ConcreteNode {
    const Package* package = nullptr;
    const ExternalNode* externalNode = nullptr;
    NodeAttributes attributes;
    QList<Setting> flags; ///< These are compiler flags, `commit` and `dev_path`.
    QList<ConcreteEdge> needs;
    QString recipe; ///< This is the digest from recipeDigests(). It is empty for an external.
    QString hash;   ///< This is Spack's DAG hash of the record.
    Platform platform;
    const Prebuilt* prebuilt = nullptr; ///< If this is set, the node and its hash were given.
    QJsonObject record; ///< This is the node as Spack writes it into a lock, with its hash.
    QString gitVersion; ///< This is a version such as `git.main=1.2`, as the user wrote it.

    /// Returns, in spec syntax, the flags and the variants that differ from their defaults.
    QString departures() const;
};

/// A Solution is a concrete graph in which each node comes after its dependencies. It points into a
/// SitePackages, which must outlive it.
struct Solution {
    QList<ConcreteNode> nodes;
    QList<qsizetype> roots; ///< There is one index for each root of the request, in order.
    Problems problems;      ///< Each names a package whose text could not be hashed.
    QHash<const FixedNode*, qsizetype> placesOfFixed;

    /// Gives the user's flags to their nodes, and then computes the records and the digests.
    void computeHashes(const Request& request, const SitePackages& sitePackages);

    /// Appends a fixed node after all that it depends on, unless it is there already. Returns its
    /// index.
    qsizetype add(const FixedNode& node, SitePackages& sitePackages);

    /// Returns all that a node links or runs at any depth, and all of its direct dependencies.
    QList<qsizetype> withinReach(qsizetype node) const;
};

} // namespace cairn::spack
