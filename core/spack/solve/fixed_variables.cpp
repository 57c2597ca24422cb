// These members of GraphVariables make the candidates for externals and prebuilt nodes.
#include "core/base/lists.h"
#include "core/spack/solve/graph_variables.h"
#include "core/spack/solve/prebuilt_selection.h"

namespace cairn::spack {

std::vector<std::pair<const FixedNode*, Literal>>
Candidate::compilersFor(const QString& language) const {
    std::vector<std::pair<const FixedNode*, Literal>> compilers;
    if (fixed) {
        if (const FixedNode* compiler = fixed->providerOf(language))
            compilers.emplace_back(compiler, present);
    } else if (const DependencyVars* needed = dependencyOn(language); needed && needed->isVirtual) {
        for (const EdgeVar& edge : needed->targets)
            compilers.emplace_back(edge.to->fixed, edge.taken);
    }
    return compilers;
}

/// The prebuilt nodes of a package outside the scope are left to its unloaded candidate, unless
/// they are compilers or another prebuilt node binds them.
void GraphVariables::gatherPrebuilt() {
    QStringList names = m_scope.read.values();
    names.sort();
    for (const QString& language : languages())
        names += sitePackages.providers(language);
    names.removeDuplicates();
    for (const FixedNode* node : selectPrebuilt(sitePackages, names))
        m_prebuilt[node->name].append(node);
    sitePackages.load(m_prebuilt.keys());
}

/// A compiler that is used only to compile binds nothing, so that what it links does not restrict
/// the graph. encodeSupport() says when a compiler is used as a library.
void GraphVariables::declareFixedEdges(Candidate& node) {
    const QList<FixedEdge> edges = filtered(node.fixed->edges, &FixedEdge::binds);
    node.binds = node.present;
    if (!edges.isEmpty() && node.package->tags.contains(u"compiler"))
        node.binds = formula.fresh();
    for (const FixedEdge& edge : edges) {
        const std::vector<Candidate*>& all = declare(edge.to->name);
        Candidate* to = *std::ranges::find(all, edge.to, &Candidate::fixed);
        DependencyVars& needed = node.dependencies.emplace_back(&node, to->name);
        needed.wanted = needed.linkOrRun =
            purpose == Purpose::Asking ? formula.fresh() : node.binds;
        needed.targets = {{to, needed.wanted}};
        to->dependents.emplace_back(&needed, needed.wanted);
        const Literal inForce =
            literalOf({Assumption::Kind::Fixed, node.fixed->title(), nullptr, edge.to->title()});
        formula.require({-inForce, -node.binds, needed.wanted});
        formula.require({-needed.wanted, node.binds});
        formula.require({-needed.wanted, to->present});
        for (const QString& name : edge.virtuals) {
            if (isLanguage(name) || !sitePackages.mayProvide(to->name, name))
                continue;
            const EdgeVars& providers = declareVirtual(name).providers;
            formula.require(
                {-needed.wanted, std::ranges::find(providers, to, &EdgeVar::to)->taken});
            virtuals[name].users.push_back(needed.wanted);
        }
    }
}

} // namespace cairn::spack
