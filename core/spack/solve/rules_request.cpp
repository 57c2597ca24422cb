#include "core/spack/solve/rules.h"

namespace cairn::spack {
namespace {

using Kind = Assumption::Kind;

class RequestEncoder {
public:
    RequestEncoder(GraphVariables& variables, const RequestedSpec& requested, Literal anchored)
        : m_variables(variables),
          m_formula(variables.formula),
          m_requested(requested),
          m_anchored(anchored) {}

    void encode() {
        const Spec& spec = *m_requested.spec;
        const Literal wanted = constraint(Kind::Presence, spec, &spec);
        EdgeVars candidates = m_variables.candidatesFor(spec.name);
        switch (m_requested.kind) {
        case RequestedSpec::Kind::Root:
            std::erase_if(candidates,
                          [](const EdgeVar& t) { return t.to->isBuilt() && t.to->copy > 0; });
            return encodeRoot(spec, pickOne(candidates, wanted), wanted);
        case RequestedSpec::Kind::Wherever:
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
        }
        m_formula.atMostOne(taken);
        encodeNode(spec, picks);
    }

    void encodeNode(const Spec& spec, const EdgeVars& picks) {
        for (const auto& [node, picked] : picks) {
            if (!spec.versions.isAny())
                m_formula.require({-constraint(Kind::Version, spec, &spec), -picked,
                                   m_variables.hasVersion(*node, spec)});
            for (const Setting& setting : spec.settings)
                encodeSetting(*node, setting,
                              m_formula.both(constraint(Kind::Setting, spec, &setting), picked));
            for (const Spec& dependency : spec.dependencies)
                encodeDependency(*node, dependency, picked);
        }
    }

    /// A propagated setting, such as ++shared, also binds each build below the node that has the
    /// variant and allows the value.
    void encodeSetting(Candidate& node, const Setting& setting, Literal cause) {
        impose(node, setting, cause);
        const auto variantVars = node.variantsByName.find(setting.name);
        if (variantVars != node.variantsByName.end() && node.copy == 0 && !m_requested.isProbe())
            variantVars->second.given = setting.values;
        if (!setting.propagates)
            return;
        for (Candidate& below : m_variables.candidates) {
            const auto theirs = below.variantsByName.find(setting.name);
            if (theirs != below.variantsByName.end() && &below != &node &&
                theirs->second.definitions.last()->allows(setting.values.first()))
                impose(below, setting,
                       m_formula.both(cause, m_variables.leadsTo(node, below, false)));
        }
    }

    void impose(Candidate& node, const Setting& setting, Literal cause) {
        m_formula.require({-cause, m_variables.hasSetting(node, setting)});
        m_variables.noteSetter(node, setting, cause);
    }

    void encodeDependency(Candidate& node, const Spec& dependency, Literal picked) {
        if (!node.isBuilt())
            return;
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
};

/// A root that can provide a virtual is the provider, unless another root is the provider.
void encodeRootProviders(GraphVariables& variables, const Request& request) {
    const auto isRoot = [&](const EdgeVar& target) {
        return std::ranges::any_of(request, [&](const RequestedSpec& requested) {
            return requested.kind == RequestedSpec::Kind::Root &&
                   requested.spec->name == target.to->name;
        });
    };
    for (const auto& [name, state] : variables.virtuals) {
        if (isLanguage(name))
            continue;
        for (const EdgeVar& root : state.providers) {
            if (!isRoot(root))
                continue;
            for (const EdgeVar& other : state.providers) {
                if (!isRoot(other))
                    variables.formula.require(
                        {-variables.literalOf({Kind::RootProvides, root.to->name, nullptr, name}),
                         -variables.provides(*root.to, name), -other.taken});
            }
        }
    }
}

} // namespace

void encodeRequest(GraphVariables& variables, const Request& request, Literal anchored) {
    for (const RequestedSpec& requested : request)
        RequestEncoder(variables, requested, anchored).encode();
    encodeRootProviders(variables, request);
}

} // namespace cairn::spack
