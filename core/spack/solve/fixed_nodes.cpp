#include "core/spack/solve/fixed_nodes.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/model/graph.h"
#include "core/spack/solve/site_packages.h"

namespace cairn::spack {
namespace {

bool isLinkedOrRun(const FixedEdge& edge) {
    return edge.uses.testAnyFlags(Use::Link | Use::Run);
}

/// Returns a node's own edges, and the link and run edges of all that it links or runs.
QList<FixedEdge> edgesWithinReach(const FixedNode& node) {
    QList<FixedEdge> edges = node.edges;
    QSet<const FixedNode*> seen;
    for (qsizetype next = 0; next != edges.size(); ++next) {
        if (const FixedNode* to = edges[next].to;
            isLinkedOrRun(edges[next]) && !seen.contains(to)) {
            seen.insert(to);
            edges += filtered(to->edges, isLinkedOrRun);
        }
    }
    return edges;
}

bool leadsBackTo(const FixedNode& from, const FixedNode& to) {
    return &from == &to || std::ranges::any_of(from.edges, [&](const FixedEdge& edge) {
        return leadsBackTo(*edge.to, to);
    });
}

ExternalNode storedExternalOf(const Prebuilt& node) {
    const QJsonValue external = node.record["external"];
    const Spec spec{.name = node.name, .versions = Versions::only(node.attributes.version)};
    return {{spec,
             external["path"].toString(),
             {},
             stringsOf(external["module"]),
             external["extra_attributes"].toObject()},
            node.attributes};
}

} // namespace

bool FixedEdge::binds() const {
    return isLinkedOrRun(*this) && to->name != u"gcc-runtime" && !virtuals.contains(u"libc");
}

QString FixedNode::identity() const {
    if (!externalNode)
        return prebuilt->hash;
    const External& external = externalNode->external;
    return name + '@' + attributes.version.text() + ' ' +
           (external.modules.isEmpty() ? external.prefix : external.modules.join(' '));
}

QString FixedNode::title() const {
    return name + '@' + attributes.version.text() +
           (externalNode ? QString() : '/' + shortHash(prebuilt->hash));
}

const FixedNode* FixedNode::providerOf(const QString& virtualName) const {
    const auto carries = [&](const FixedEdge& edge) { return edge.virtuals.contains(virtualName); };
    const FixedEdge* edge = findBy(edges, carries, true);
    return edge ? edge->to : nullptr;
}

bool FixedNode::has(const Setting& setting) const {
    return externalNode ? attributes.have(setting, platform) : prebuilt->has(setting);
}

const QList<const FixedNode*>& FixedNodes::externals(const QString& name) {
    const auto [entry, isNew] = m_externals.try_emplace(name);
    if (!isNew)
        return entry->second;
    QList<FixedNode*> made;
    for (const ExternalNode& one : m_sitePackages.externals(name)) {
        const Platform platform =
            m_sitePackages.platforms().of(one.external, *m_sitePackages.package(name));
        made.append(
            &m_nodes.emplace_back(name, one.attributes, platform, QList<FixedEdge>(), &one));
        entry->second.append(made.last());
    }
    for (FixedNode* node : std::as_const(made)) {
        const External& external = node->externalNode->external;
        for (const Spec& spec : external.spec.dependencies) {
            if (!m_sitePackages.isHostCompiler(spec).has_value())
                link(*node, {{},
                             std::make_shared<const Spec>(spec),
                             spec.uses,
                             spec.virtuals,
                             external.location});
        }
        for (const ExternalDependency& dependency : external.dependencies)
            link(*node, dependency);
    }
    return entry->second;
}

QList<const FixedNode*> FixedNodes::externalsFor(const ExternalDependency& dependency) {
    const QString name =
        dependency.spec ? dependency.spec->name : m_sitePackages.nameOfExternal(dependency.id);
    return filtered(externals(name), [&](const FixedNode* other) {
        return dependency.spec ? meets(*other, *dependency.spec, true)
                               : other->externalNode->external.id == dependency.id;
    });
}

/// Where the configuration gives no types and no virtuals, they are those of the package's lines.
void FixedNodes::link(FixedNode& external, const ExternalDependency& dependency) {
    const auto report = [&](Severity severity, const QString& cause) {
        const QString wanted = dependency.spec ? dependency.spec->toText() : dependency.id;
        external.problems.append(
            {"bad-setting",
             compose("The external %1 depends on %2, %3", external.title(), wanted, cause),
             dependency.location, severity});
    };
    const QList<const FixedNode*> matches = externalsFor(dependency);
    if (matches.isEmpty())
        return report(Severity::Error, "which is no other external. Add that external, or "
                                       "take the dependency out.");
    FixedEdge edge{matches.first(), dependency.uses, dependency.virtuals};
    if (leadsBackTo(*edge.to, external))
        return report(Severity::Warning, "which makes a cycle. So that dependency is left out.");
    if (matches.size() > 1)
        report(Severity::Warning, compose("which could be any of %1 externals. Cairn takes %2.",
                                          matches.size(), edge.to->identity()));
    if (!edge.uses && edge.virtuals.isEmpty()) {
        const auto holds = [&](const SharedSpec& spec) { return meets(external, *spec, false); };
        for (const Dependency& line : m_sitePackages.package(external.name)->dependencies) {
            const QString& name = line.spec->name;
            if (line.optional || !std::ranges::all_of(line.when, holds) ||
                (name != edge.to->name && !provides(*edge.to, {name})))
                continue;
            edge.uses |= line.uses;
            if (name != edge.to->name && !edge.virtuals.contains(name))
                edge.virtuals.append(name);
        }
    } else if (!edge.uses) {
        edge.uses = Use::Build | Use::Link;
    }
    external.edges.append(edge);
}

const FixedNode* FixedNodes::stored(const QString& hash) {
    if (const auto known = m_stored.constFind(hash); known != m_stored.constEnd())
        return *known;
    m_stored[hash] = nullptr; // A damaged record may depend on itself.
    const Prebuilt* prebuilt = nullptr;
    for (qsizetype i = 0; !prebuilt && i < m_indexes.size(); ++i)
        prebuilt = m_indexes[i].find(hash);
    if (!prebuilt || !m_sitePackages.loader().has(prebuilt->name))
        return nullptr;
    FixedNode node{prebuilt->name, prebuilt->attributes, prebuilt->platform, {}, nullptr, prebuilt};
    for (const Prebuilt::Edge& edge : prebuilt->edges) {
        const FixedNode* to = stored(edge.hash);
        if (!to)
            return nullptr;
        node.edges.append({to, edge.uses, edge.virtuals});
    }
    if (prebuilt->isExternal())
        node.externalNode = &m_storedExternals.emplace_back(storedExternalOf(*prebuilt));
    return m_stored[hash] = &m_nodes.emplace_back(std::move(node));
}

bool FixedNodes::provides(const FixedNode& node, const Spec& virtualSpec) {
    const auto holds = [&](const SharedSpec& spec) { return meets(node, *spec, false); };
    QList<bool> fitting;
    for (const ProvidesDirective& line : m_sitePackages.packageOfFixed(node.name).provisions) {
        for (const SharedSpec& provided : line.virtuals) {
            if (provided->name == virtualSpec.name && std::ranges::all_of(line.when, holds))
                fitting.append(provided->versions.overlaps(virtualSpec.versions));
        }
    }
    return !fitting.isEmpty() && !fitting.contains(false);
}

bool FixedNodes::meets(const FixedNode& node, const Spec& spec, bool demanded) {
    if (spec.name.isEmpty() || spec.name == node.name) {
        if (!spec.versions.contains(node.attributes.version))
            return false;
    } else if (!m_sitePackages.isVirtual(spec.name) || !provides(node, spec)) {
        return false;
    }
    if (!spec.hash.isEmpty() && !(node.prebuilt && node.prebuilt->hash.startsWith(spec.hash)))
        return false;
    const auto has = [&](const Setting& setting) {
        return node.has(setting) && (demanded || setting.kind != Setting::Kind::Flags);
    };
    return std::ranges::all_of(spec.settings, has) &&
           std::ranges::all_of(spec.dependencies, [&](const Spec& dependency) {
               return hasDependency(node, dependency, demanded);
           });
}

bool FixedNodes::hasDependency(const FixedNode& node, const Spec& dependency, bool demanded) {
    if (const auto isHosts = m_sitePackages.isHostCompiler(dependency))
        return *isHosts;
    if (dependency.when && !meets(node, *dependency.when, false))
        return true;
    // Nothing is known of what such an external needs, and no build could take its place.
    if (node.externalNode && node.edges.isEmpty() && m_sitePackages.unbuildable(node.name))
        return demanded;
    const QList<FixedEdge> edges =
        demanded && !dependency.direct ? edgesWithinReach(node) : node.edges;
    return std::ranges::any_of(edges, [&](const FixedEdge& edge) {
        const auto isOnEdge = [&](const QString& name) { return edge.virtuals.contains(name); };
        return (edge.to->name == dependency.name || isOnEdge(dependency.name)) &&
               dependency.allowsEdge(edge.uses) &&
               std::ranges::all_of(dependency.virtuals, isOnEdge) &&
               meets(*edge.to, dependency, demanded);
    });
}

} // namespace cairn::spack
