#pragma once

#include "core/spack/config/request.h"
#include "core/spack/solve/fixed_nodes.h"

namespace cairn::spack {

/// An Offer holds the nodes that a stack brings to a solve, besides those that the host has.
struct Offer {
    PrebuiltIndex nodes;  ///< These are all the nodes of its locks and of its earlier solves.
    QSet<QString> needed; ///< These hashes are reusable whatever `concretizer:reuse` says.
    QSet<QString> locked; ///< These hashes are reusable if `concretizer:reuse` allows it.
    /// The hashes in the lock of each folder that `concretizer:reuse:from` names.
    QHash<QString, QSet<QString>> ofEnvironments;

    bool operator==(const Offer&) const = default;
};

/// ReusableNodes decides which prebuilt nodes a solve may take. A node is reusable if the request
/// names it, or if the site's settings admit it and all that it binds, and the host can run those.
class ReusableNodes {
public:
    ReusableNodes(SitePackages& sitePackages, Offer offer, const Request& request);

    const Offer& offer() const { return m_offer; }

    /// The newest version comes first.
    const QList<const FixedNode*>& named(const QString& name);

    /// A locked root, and all below it, stays as it is whatever the site requires.
    bool isLocked(const FixedNode& node) const { return m_held.contains(&node); }

    /// Tells whether the stack names a node by its hash, or has it from a lock or another group.
    bool isOfStack(const FixedNode& node) const {
        return m_requested.contains(&node) || m_offer.nodes.find(node.prebuilt->hash);
    }

    /// Tells whether `concretizer:reuse:from` lets a solve take an external.
    bool admitsExternal(const FixedNode& external);

    /// Tells whether a stored external is still one of the site's or the host's externals.
    bool isConfigured(const FixedNode& external);

    /// Returns the hashes of all known nodes that start with these characters.
    QStringList hashesStartingWith(const QString& start) const;

private:
    bool isReusable(const FixedNode& node);
    bool isAdmitted(const FixedNode& node);
    bool isSelectedBy(const ReuseSource& source, const FixedNode& node);
    bool runsOnHost(const FixedNode& node);

    SitePackages& m_sitePackages;
    const Offer m_offer;
    QList<SharedSpec> m_roots;
    QSet<const FixedNode*> m_held;
    QSet<const FixedNode*> m_requested;
    QHash<const FixedNode*, bool> m_verdicts;
    std::map<QString, QList<const FixedNode*>> m_named;
};

} // namespace cairn::spack
