#include "core/base/lists.h"
#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Assumption::Kind;

class RequestEncoder {
public:
    RequestEncoder(GraphVariables& variables, const RequestedSpec& requested, Literal anchored,
                   Cost& cost)
        : m_variables(variables),
          m_formula(variables.formula),
          m_requested(requested),
          m_anchored(anchored),
          m_cost(cost) {}

    void encode() {
        const Spec& spec = *m_requested.spec;
        const bool isOptional = m_requested.kind == RequestedSpec::Kind::Root &&
                                m_variables.purpose == GraphVariables::Purpose::Selecting;
        const Literal wanted =
            isOptional ? m_formula.fresh() : constraint(Kind::Presence, spec, &spec);
        EdgeVars candidates = m_variables.candidatesFor(spec.name);
        switch (m_requested.kind) {
        case RequestedSpec::Kind::Root:
            std::erase_if(candidates,
                          [](const EdgeVar& t) { return t.to->isBuilt() && t.to->copy > 0; });
            return encodeRoot(spec, pickOne(candidates, wanted), wanted);
        case RequestedSpec::Kind::Wherever:
            std::erase_if(candidates, [&](const EdgeVar& t) {
                return t.to->fixed && m_variables.sitePackages.reusable().isLocked(*t.to->fixed);
            });
            return encodeNode(spec, candidates);
        case RequestedSpec::Kind::Somewhere:
            return encodeNode(spec, pickOne(candidates, wanted));
        case RequestedSpec::Kind::Unchanged:
            for (const EdgeVar& candidate : candidates) {
                if (candidate.to->isBuilt())
                    m_formula.require(
                        {-wanted, -candidate.to->variantsByName.at(spec.settings[0].name).exists,
                         m_variables.hasSetting(*candidate.to, spec.settings[0])});
            }
        }
    }

private:
    /// Returns the selector of one part of the spec. All the parts of a probe share one selector.
    Literal constraint(Kind kind, const Spec& node, const void* subject) {
        const Spec& whole = *m_requested.spec;
        return m_variables.literalOf(m_requested.isProbe()
                                         ? Assumption{Kind::Presence, whole.name, &whole}
                                         : Assumption{kind, node.name, subject});
    }

    /// Returns the targets with new literals, the picks, which say which target a spec is about. A
    /// pick implies `wanted` and its target's literal, and `wanted` implies at least one pick. The
    /// spec's versions and settings then bind the picked target, each under its own selector.
    EdgeVars pickOne(EdgeVars targets, Literal wanted) {
        Literals picks;
        for (EdgeVar& target : targets) {
            picks.push_back(m_formula.fresh());
            m_formula.require({-picks.back(), target.taken});
            m_formula.require({-picks.back(), wanted});
            target.taken = picks.back();
        }
        m_formula.requireIf(wanted, picks);
        return targets;
    }

    /// A root has at most one pick, and that pick supports the node's presence.
    void encodeRoot(const Spec& spec, const EdgeVars& picks, Literal wanted) {
        m_variables.roots.push_back(picks);
        if (const auto found = m_variables.virtuals.find(spec.name);
            found != m_variables.virtuals.end())
            found->second.users.push_back(wanted);
        Literals taken;
        for (const EdgeVar& pick : picks) {
            pick.to->reasons.push_back(pick.taken);
            taken.push_back(pick.taken);
            if (!m_requested.lockedHash.isEmpty())
                m_formula.require({-m_variables.literalOf({Kind::Locked, spec.name}), -pick.taken,
                                   m_variables.hasHash(*pick.to, m_requested.lockedHash)});
        }
        m_formula.atMostOne(taken);
        if (m_requested.lockedHash.isEmpty())
            encodeNode(spec, picks);
    }

    void encodeNode(const Spec& spec, const EdgeVars& picks) {
        for (const auto& [node, picked] : picks) {
            if (!spec.versions.isAny())
                m_formula.require({-constraint(Kind::Version, spec, &spec), -picked,
                                   m_variables.hasVersion(*node, spec)});
            if (!spec.hash.isEmpty())
                m_formula.require({-constraint(Kind::Hash, spec, &spec), -picked,
                                   m_variables.hasHash(*node, spec.hash)});
            for (const Setting& setting : spec.settings)
                encodeSetting(*node, setting,
                              m_formula.both(constraint(Kind::Setting, spec, &setting), picked));
            for (const Spec& dependency : spec.dependencies)
                encodeDependency(*node, dependency, picked);
        }
    }

    /// A propagated setting, such as ++shared, also binds each node below the node that has the
    /// variant and allows the value.
    void encodeSetting(Candidate& node, const Setting& setting, Literal cause) {
        impose(node, setting, cause);
        const auto variantVars = node.variantsByName.find(setting.name);
        if (variantVars != node.variantsByName.end() && node.copy == 0 && !m_requested.isProbe() &&
            m_variables.purpose != GraphVariables::Purpose::Selecting)
            variantVars->second.given = setting.values;
        if (!setting.propagates)
            return;
        for (Candidate& below : m_variables.candidates) {
            if (&below == &node || !isOpenTo(below, setting))
                continue;
            const Literal reaches = m_formula.both(cause, m_variables.leadsTo(node, below, false));
            impose(below, setting, reaches);
            if (const auto theirs = below.variantsByName.find(setting.name);
                theirs != below.variantsByName.end() && theirs->second.definitions.last()->multi)
                theirs->second.propagated.emplace_back(reaches, setting.values);
        }
    }

    /// Propagated flags are added to builds after solving, but a prebuilt node must have them.
    static bool isOpenTo(const Candidate& node, const Setting& setting) {
        if (setting.kind == Setting::Kind::Flags)
            return node.fixed && std::ranges::any_of(languages(), [&](const QString& language) {
                       return node.fixed->providerOf(language) != nullptr;
                   });
        const Variant* variant = node.package ? node.package->variant(setting.name) : nullptr;
        return variant && variant->allows(setting.values.first());
    }

    void impose(Candidate& node, const Setting& setting, Literal cause) {
        m_formula.require({-cause, m_variables.hasSetting(node, setting)});
        m_variables.noteSetter(node, setting, cause);
    }

    void encodeDependency(Candidate& node, const Spec& dependency, Literal picked) {
        if (!node.package)
            return;
        if (dependency.propagates)
            preferBelow(node, dependency, picked);
        if (node.fixed)
            return encodeFixedDependency(*node.fixed, dependency, picked);
        const Literal wanted =
            m_formula.all({constraint(Kind::Presence, dependency, &dependency), picked,
                           dependency.when ? m_variables.satisfies(node, *dependency.when) : yes});
        if (const auto isHosts = m_variables.sitePackages.isHostCompiler(dependency))
            return m_formula.require({-wanted, *isHosts ? yes : no});
        EdgeVars targets =
            m_variables.reached(node, dependency, GraphVariables::Reading::AsRequest);
        if (m_anchored != yes && !dependency.direct && dependency.virtuals.isEmpty())
            addUnloadedRoutes(node, dependency, targets);
        encodeNode(dependency, pickOne(targets, wanted));
    }

    /// A fixed node's dependencies are known, so each part of the spec is simply true or false.
    void encodeFixedDependency(const FixedNode& node, const Spec& dependency, Literal picked) {
        FixedNodes& fixedNodes = m_variables.sitePackages.fixedNodes();
        if (fixedNodes.hasDependency(node, dependency, true))
            return;
        Spec bare = dependency;
        bare.versions = {};
        bare.settings.clear();
        bare.dependencies.clear();
        bare.hash.clear();
        const Literal wanted = constraint(Kind::Presence, dependency, &dependency);
        Literals clause{-picked, -wanted};
        if (fixedNodes.hasDependency(node, bare, true)) {
            const QList<const Spec*> parts = dependency.nodes();
            for (const UserConstraint& part : constraintsOf(m_requested)) {
                if (parts.contains(part.node))
                    clause.push_back(-m_variables.literalOf(part.assumption));
            }
        }
        m_formula.require(clause);
    }

    /// With `%%`, each node that is linked or run prefers the dependency for each virtual that it
    /// uses. Spack weighs that twice as much as a preference of the configuration.
    void preferBelow(Candidate& node, const Spec& dependency, Literal picked) {
        constexpr int weight = 2;
        if (m_variables.purpose == GraphVariables::Purpose::Asking)
            return;
        for (qsizetype i = 0; i == 0 || i < dependency.virtuals.size(); ++i) {
            Spec part = dependency;
            part.virtuals = dependency.virtuals.mid(i, 1);
            if (!part.virtuals.isEmpty()) {
                const Spec use{.name = part.virtuals.first(), .direct = true};
                part.when = std::make_shared<const Spec>(Spec{.dependencies = {use}});
            }
            const Spec& kept = m_variables.keep(part);
            for (Candidate& below : m_variables.candidates) {
                if (!below.package || &below == &node)
                    continue;
                const Literal follows =
                    m_variables.hasDependency(below, kept, GraphVariables::Reading::AsRequest);
                const Literal counts =
                    m_formula.both(picked, m_variables.leadsTo(node, below, true));
                m_cost.push_back({{{-follows, weight}}, counts});
            }
        }
    }

    /// Adds a target for each candidate that a route through unloaded packages might reach. The
    /// route is a free variable that `anchored` forbids. No real route can bring a second node of a
    /// name that is already linked or run, so this route cannot either.
    void addUnloadedRoutes(Candidate& node, const Spec& dependency, EdgeVars& targets) {
        const EdgeVars candidates = m_variables.candidatesFor(dependency.name);
        for (const EdgeVar& candidate : candidates) {
            const Literal route = m_formula.fresh();
            m_formula.require({-route, -m_anchored});
            m_formula.require({-route, candidate.taken});
            for (const EdgeVar& other : candidates) {
                if (other.to != candidate.to && other.to->name == candidate.to->name)
                    m_formula.require({-route, -m_variables.leadsTo(node, *other.to, true)});
            }
            candidate.to->reasons.push_back(route);
            targets.push_back({candidate.to, route});
        }
    }

    GraphVariables& m_variables;
    Formula& m_formula;
    const RequestedSpec& m_requested;
    Literal m_anchored;
    Cost& m_cost;
};

/// Returns, for the name of each root, a literal that says that the root is wanted.
QHash<QString, Literal> rootsByName(GraphVariables& variables, const Request& request) {
    QHash<QString, Literal> roots;
    size_t next = 0;
    for (const RequestedSpec& requested : request) {
        if (requested.kind != RequestedSpec::Kind::Root)
            continue;
        const Literal wanted = variables.purpose == GraphVariables::Purpose::Selecting
                                   ? variables.isPicked(next++)
                                   : yes;
        const QString& name = requested.spec->name;
        roots[name] = variables.formula.either(roots.value(name, no), wanted);
    }
    return roots;
}

/// A root that can provide a virtual is the provider, unless another root is the provider.
void encodeRootProviders(GraphVariables& variables, const Request& request) {
    const QHash<QString, Literal> roots = rootsByName(variables, request);
    for (const auto& [name, state] : variables.virtuals) {
        if (isLanguage(name))
            continue;
        for (const EdgeVar& root : state.providers) {
            if (!roots.contains(root.to->name))
                continue;
            for (const EdgeVar& other : state.providers) {
                if (const Literal isRoot = roots.value(other.to->name, no); isRoot != yes)
                    variables.formula.require(
                        {-variables.literalOf({Kind::RootProvides, root.to->name, nullptr, name}),
                         -roots[root.to->name], -variables.provides(*root.to, name), -other.taken,
                         isRoot});
            }
        }
    }
}

} // namespace

Cost encodeRequest(GraphVariables& variables, const Request& request, Literal anchored) {
    Cost cost;
    for (const RequestedSpec& requested : request)
        RequestEncoder(variables, requested, anchored, cost).encode();
    encodeRootProviders(variables, request);
    return cost;
}

} // namespace cairn::spack
