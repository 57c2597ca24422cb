#pragma once

#include "core/spack/config/site.h"
#include "core/spack/package/prebuilt.h"

#include <deque>
#include <map>

namespace cairn::spack {

class SitePackages;
struct FixedNode;

/// An ExternalNode is an external. The variants that its spec leaves out have their defaults.
struct ExternalNode {
    External external;
    NodeAttributes attributes;
};

struct FixedEdge {
    const FixedNode* to;
    Uses uses;
    QStringList virtuals;

    /// Tells whether the dependency takes part in the solve. As in Spack, what was needed only for
    /// building does not, and the C library and GCC's runtime need only be compatible.
    bool binds() const;
};

/// A FixedNode leaves the solver one choice: to take it, with all that it binds, or not. It is an
/// external of the configuration, a prebuilt node, or a prebuilt node that was an external.
struct FixedNode {
    QString name;
    NodeAttributes attributes;
    Platform platform;
    QList<FixedEdge> edges;
    const ExternalNode* externalNode = nullptr;
    const Prebuilt* prebuilt = nullptr;
    Problems problems; ///< Each names a dependency of an external that cannot be linked as written.

    /// This is the same for an external of the configuration and for a stored node of it.
    QString identity() const;

    /// The version is enough to tell a compiler, unless it is prebuilt.
    QString title() const;

    /// Returns the node that provides a virtual to this node, or null.
    const FixedNode* providerOf(const QString& virtualName) const;

    bool has(const Setting& setting) const;
};

/// FixedNodes links externals and prebuilt nodes into graphs, and tests specs on those graphs.
/// Every node that it returns is valid for its lifetime.
class FixedNodes {
public:
    /// A hash is looked for in each index in turn.
    FixedNodes(SitePackages& sitePackages, QList<PrebuiltIndex> indexes)
        : m_sitePackages(sitePackages), m_indexes(std::move(indexes)) {}
    Q_DISABLE_COPY_MOVE(FixedNodes)

    const QList<PrebuiltIndex>& indexes() const { return m_indexes; }

    /// Returns a package's externals, with the preferred external first.
    const QList<const FixedNode*>& externals(const QString& name);

    /// Returns null unless the node and all its dependencies are known, and have packages.
    const FixedNode* stored(const QString& hash);

    /// `demanded` is true for a request or a requirement, and false for a condition, as
    /// GraphVariables::Reading describes.
    bool meets(const FixedNode& node, const Spec& spec, bool demanded);
    bool hasDependency(const FixedNode& node, const Spec& dependency, bool demanded);

private:
    bool provides(const FixedNode& node, const Spec& virtualSpec);
    void link(FixedNode& external, const ExternalDependency& dependency);
    QList<const FixedNode*> externalsFor(const ExternalDependency& dependency);

    SitePackages& m_sitePackages;
    const QList<PrebuiltIndex> m_indexes;
    std::deque<FixedNode> m_nodes;
    std::deque<ExternalNode> m_storedExternals;
    std::map<QString, QList<const FixedNode*>> m_externals;
    QHash<QString, const FixedNode*> m_stored;
};

} // namespace cairn::spack
