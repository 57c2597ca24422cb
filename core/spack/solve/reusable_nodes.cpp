#include "core/spack/solve/reusable_nodes.h"

#include "core/base/lists.h"
#include "core/spack/solve/site_packages.h"

namespace cairn::spack {
namespace {

/// Spack 1.0 made compilers into nodes, and reuses nothing that an earlier version has solved.
constexpr int oldestReusableFormat = 5;

void addWithDependencies(QSet<const FixedNode*>& nodes, const FixedNode* node) {
    if (!node || nodes.contains(node))
        return;
    nodes.insert(node);
    for (const FixedEdge& edge : node->edges)
        addWithDependencies(nodes, edge.to);
}

bool isFromBeforeCompilerNodes(const Prebuilt& node) {
    return node.record["annotations"]["original_specfile_version"].toInt() < oldestReusableFormat;
}

} // namespace

ReusableNodes::ReusableNodes(SitePackages& sitePackages, Offer offer, const Request& request)
    : m_sitePackages(sitePackages), m_offer(std::move(offer)) {
    FixedNodes& fixedNodes = sitePackages.fixedNodes();
    for (const RequestedSpec& requested : request) {
        if (requested.kind == RequestedSpec::Kind::Root)
            m_roots.append(requested.spec);
        addWithDependencies(m_held, fixedNodes.stored(requested.lockedHash));
        for (const Spec* node : requested.spec->nodes()) {
            if (node->hash.isEmpty())
                continue;
            for (const QString& hash : hashesStartingWith(node->hash))
                addWithDependencies(m_requested, fixedNodes.stored(hash));
        }
    }
}

QStringList ReusableNodes::hashesStartingWith(const QString& start) const {
    QStringList hashes;
    for (const PrebuiltIndex& index : m_sitePackages.fixedNodes().indexes())
        hashes += mapped(index.startingWith(start), &Prebuilt::hash);
    hashes.removeDuplicates();
    return hashes;
}

/// A stored external is taken only by the nodes that bind it, or by its hash. A runtime is built
/// anew for each graph.
const QList<const FixedNode*>& ReusableNodes::named(const QString& name) {
    const auto [entry, isNew] = m_named.try_emplace(name);
    if (!isNew)
        return entry->second;
    FixedNodes& fixedNodes = m_sitePackages.fixedNodes();
    QStringList hashes;
    for (const PrebuiltIndex& index : fixedNodes.indexes())
        hashes += mapped(index.named(name), &Prebuilt::hash);
    hashes.sort();
    hashes.removeDuplicates();
    const bool isBuiltAnew = name == u"gcc-runtime" || name == replacedPackage;
    QList<const FixedNode*> nodes;
    for (const QString& hash : std::as_const(hashes)) {
        const FixedNode* node = fixedNodes.stored(hash);
        if (node && (m_requested.contains(node) || (isLocked(*node) && !isBuiltAnew) ||
                     (!isBuiltAnew && !node->externalNode && isReusable(*node))))
            nodes.append(node);
    }
    std::ranges::stable_sort(nodes, [](const FixedNode* a, const FixedNode* b) {
        return b->attributes.version < a->attributes.version;
    });
    return entry->second = nodes;
}

bool ReusableNodes::isReusable(const FixedNode& node) {
    if (const auto known = m_verdicts.constFind(&node); known != m_verdicts.constEnd())
        return *known;
    const auto isTaken = [&](const FixedEdge& edge) { return isReusable(*edge.to); };
    const bool verdict =
        node.externalNode
            ? isConfigured(node)
            : isAdmitted(node) && runsOnHost(node) &&
                  std::ranges::all_of(filtered(node.edges, &FixedEdge::binds), isTaken);
    return m_verdicts[&node] = verdict;
}

bool ReusableNodes::isAdmitted(const FixedNode& node) {
    const Prebuilt& prebuilt = *node.prebuilt;
    if (m_offer.needed.contains(prebuilt.hash))
        return true;
    const Reuse& reuse = m_sitePackages.site().reuse;
    const auto isRoot = [&](const SharedSpec& root) {
        return m_sitePackages.fixedNodes().meets(node, *root, true);
    };
    if (!reuse.dependencies || (!reuse.roots && std::ranges::any_of(m_roots, isRoot)) ||
        isFromBeforeCompilerNodes(prebuilt) || findBy(prebuilt.flags, &Setting::name, u"dev_path"))
        return false;
    const auto hasIt = [&](const ReuseSource& source) {
        return m_offer.ofEnvironments.value(source.path).contains(prebuilt.hash) &&
               isSelectedBy(source, node);
    };
    if (std::ranges::any_of(reuse.from, hasIt))
        return true;
    if (m_offer.locked.contains(prebuilt.hash)) {
        const auto isOfOwnLocks = [](const ReuseSource& source) {
            return source.type == ReuseSource::Type::Environment && source.path.isEmpty();
        };
        const ReuseSource* source = findBy(reuse.from, isOfOwnLocks, true);
        if (!source || isSelectedBy(*source, node))
            return true;
    }
    if (!m_sitePackages.host().reusesPrebuilt || prebuilt.origin == Prebuilt::Origin::Solved)
        return false;
    const auto type = prebuilt.origin == Prebuilt::Origin::Cache ? ReuseSource::Type::BuildCache
                                                                 : ReuseSource::Type::Local;
    return std::ranges::any_of(reuse.from, [&](const ReuseSource& source) {
        return source.type == type && isSelectedBy(source, node);
    });
}

bool ReusableNodes::isSelectedBy(const ReuseSource& source, const FixedNode& node) {
    const auto matches = [&](const SharedSpec& spec) {
        return m_sitePackages.fixedNodes().meets(node, *spec, true);
    };
    return (source.include.isEmpty() || std::ranges::any_of(source.include, matches)) &&
           std::ranges::none_of(source.exclude, matches);
}

bool ReusableNodes::admitsExternal(const FixedNode& external) {
    const auto sources = filtered(m_sitePackages.site().reuse.from, [](const ReuseSource& source) {
        return source.type == ReuseSource::Type::External;
    });
    return sources.isEmpty() || m_sitePackages.mayProvide(external.name, "libc") ||
           std::ranges::any_of(
               sources, [&](const ReuseSource& source) { return isSelectedBy(source, external); });
}

/// The host's C library must be the node's, or a later version. Where the repositories have no
/// package for a C library, the operating system stands for it.
bool ReusableNodes::runsOnHost(const FixedNode& node) {
    const Platforms& platforms = m_sitePackages.platforms();
    if (!platforms.allows(node.platform.target))
        return false;
    if (const FixedNode* libc = node.providerOf("libc"))
        return std::ranges::any_of(m_sitePackages.externals(libc->name), [&](const auto& own) {
            return !(own.attributes.version < libc->attributes.version);
        });
    const QStringList compatible =
        m_sitePackages.site().compatibleSystems.value(platforms.usual().os);
    return m_sitePackages.isVirtual("libc") || platforms.systems().contains(node.platform.os) ||
           compatible.contains(node.platform.os);
}

bool ReusableNodes::isConfigured(const FixedNode& external) {
    FixedNodes& fixedNodes = m_sitePackages.fixedNodes();
    return std::ranges::any_of(fixedNodes.externals(external.name), [&](const FixedNode* own) {
        return own->identity() == external.identity() &&
               fixedNodes.meets(external, own->externalNode->external.spec, true);
    });
}

} // namespace cairn::spack
